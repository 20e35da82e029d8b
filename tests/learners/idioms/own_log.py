"""The one line that turns MetaGPT's own log on."""

from metagpt.logs import logger
from metagpt.team import Team

logger.enable("metagpt")
Team().invest(1.0)
