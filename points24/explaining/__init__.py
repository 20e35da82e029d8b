"""A Team that explains itself to a learner. It works with any roles, and knows nothing of the game.

team.py           ExplainingTeam: MetaGPT's own loop
recorder.py       follows the roles, and fills the record
record.py         what happened in one run
trace.py          a view of the run as it goes
ending.py         a view of the run when it has stopped
diagram.py        a view of it as a picture
causes.py         the table of known mistakes, with their proofs in proofs_in_errors.py and proofs_in_runs.py
case.py           what a proof may look at
errors.py         an error in a few lines; uncaught.py shows those in place of a traceback
own_code.py       finding the learner's own lines
hiding_keys.py    keeping keys out of all that is printed
"""
