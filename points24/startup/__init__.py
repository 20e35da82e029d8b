"""Getting MetaGPT to start. Every change that we make to it is in this folder, and `prepare.py` lists them."""
