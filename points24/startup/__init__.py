"""Getting MetaGPT to start. Every change to MetaGPT's classes and modules is in this folder, with its reason:

prepare.py            while it loads: no files, no output, no settings and no garbage collection
deferred_imports.py   most of it is loaded only on first use
pydantic_repair.py    it loads on a current pydantic
user_model.py         a role needs no settings until it asks a model
model_requests.py     while a team of ours runs, every model that is asked spends its budget
scripted_model.py     in a test's block, a script answers for every model
output.py             its own log is off, and no reply is printed over a game
metagpt_warnings.py   its warnings and errors are logged all the same
watch_calls.py        once ExplainingTeam is imported, what each role gives to `_watch` is kept
role_errors.py        a role's own error is taken out of the one that MetaGPT raises for it
missing_packages.py   an import that the light install cannot meet says what to add
saved_teams.py        how a game's Team is saved
"""
