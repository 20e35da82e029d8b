"""Everything the game says, in English. Plain ASCII, so that any terminal can show it."""

TEXTS = {
    "comma": ", ",
    "and": "and",
    "one_card": "{card:a}",
    "two_cards": "two {card}s",
    "three_cards": "three {card}s",
    "four_cards": "four {card}s",
    "many_cards": "{count} {card}s",
    # Peter
    "welcome": "Let's play {target}! Use every card once, with + - * / and brackets.",
    "welcome_daily": "The daily game for {day}: five hands, each harder than the last.",
    "replay_by": "For {names} this is a replay: hands that were played before do not count again.",
    "replay": "This is a replay: hands that you played before do not count again.",
    "daily_begun": "You have played {count} of these hands. The others count in full.",
    "daily_goes_on": "It goes on from hand {number}, where it was left.",
    "about_kids": "Every hand can be solved in whole numbers, and the easier ones come first.",
    "about_players": "{names} open hands in turn. A wrong answer, or pass, hands it on to the next.",
    "about_open_table": "All play the same cards: the first right answer takes the hand.",
    "about_class": "All who solve a hand score, and the first gets {bonus} more.",
    "about_clock": "Each hand lasts {seconds:g} s.",
    "about_no_clock": "A hand lasts until all are done, or the host moves on.",
    "about_race": "You are racing Gauss: the first right answer takes the hand.",
    "about_class_race": "A hand ends early when Gauss has solved it.",
    "about_sprint": "The game ends after {minutes:g} min.",
    "about_review": "These are the hands that you missed. Each comes again until you solve it unaided.",
    "about_friends_review": (
        "These are the hands that any of you missed. Each comes again until somebody solves it unaided."
    ),
    "about_class_review": "These are the hands that pupils missed, the most missed first. Each comes once.",
    "about_ladder": "The hands follow your level: you go up when you solve one unaided, and down when you miss.",
    "hand": "Hand {number}. Make {target} from: {cards}",
    "hand_of": "Hand {number} of {hands}. Make {target} from: {cards}",
    "review_hand": "Review, hand {number} of {hands}. Make {target} from: {cards}",
    "rung": "Rung {rung} of {top}.",
    "rung_up": "Up from rung {was} to {rung}!",
    "rung_down": "Down from rung {was} to {rung}.",
    "commands": "Type an answer, or: hint, help, none, deal, exit. ? shows the rules.",
    "commands_kids": "Type an answer, or: hint, help, deal, exit. ? shows the rules.",
    "race_time": "Gauss needs {seconds} s for this one.",
    "race_left": "Gauss: {seconds} s",
    "hand_left": "This hand: {seconds} s",
    "sprint_left": "{seconds:minutes} left",
    "race_lost": "Gauss got there first: {expression} = {target}.",
    "race_lost_none": "Gauss got there first: this hand has no solution.",
    "match": "Match score: {wins:commas}.",
    "match_of_many": "Match score: the players {players}, Gauss {gauss}.",
    "turn_passes": "Over to {name}.",
    "seat_joined": "{name} joins the table.",
    "seat_left": "{name} leaves the table.",
    "seat_out": "{name} is out of this hand.",
    "seat_passed": "{name} passes. Over to {next}.",
    "seat_solved": "{name} has solved it.",
    "seat_removed": "{name} is removed from the table.",
    "seat_restored": "{name} may play again, and has their points and saved hands back.",
    "seat_renamed": "{name} is now called {new}.",
    "seat_away": "{name} is away.",
    "seat_back": "{name} is back.",
    "solved_by": "{count:player|players} solved it.",
    "taken": "{name} takes the hand: {expression} = {target}.",
    "taken_none": "{name} takes the hand: it has no solution.",
    "time_up": "Time is up!",
    "unfinished": "The last hand does not count. One solution was {expression} = {target}.",
    "unfinished_none": "The last hand does not count. It had no solution: {cards}",
    "ended_by_time": "Time is up for this hand.",
    "ended_by_skip": "The host has skipped this hand.",
    "last_hand": "That was the last hand.",
    "paused": "The game is paused.",
    "resumed": "The game goes on.",
    "nothing_due": "No hand is due for review.",
    "some_due": "The review is over. The hands that were missed come again in the next one.",
    "past_unknown": "The saved hands cannot be read now. Try again in a moment.",
    "due_later": "That was the last hand due. It comes again in your next review.",
    "right": "Correct!",
    "right_none": "Correct, this hand has no solution!",
    "only_solution": "That was the only solution.",
    "other_solutions": "This hand has {count:other solution|other solutions}.",
    "points": "+{points:point|points} in {seconds:.1f} s. Total {total}, streak {streak}.",
    "no_points": "No points, after {seconds:.1f} s. Total {total}, streak 0.",
    "points_named": "+{points:point|points} for {name} in {seconds:.1f} s. Total {total}, streak {streak}.",
    "no_points_all": "No points, after {seconds:.1f} s.",
    "steps_tip": "To work in steps, end each with =, as in 1+2=3 or just 1+2=.",
    "ranking": "The final ranking:",
    "rank": "{place}. {name}: {points:point|points}, solved {solved}, best streak {streak}.",
    "gauss_right": "Gauss is right.",
    "gauss_right_none": "Gauss is right, this hand has no solution.",
    "given_up": "One solution was {expression} = {target}.",
    "given_up_none": "That hand had no solution. Type none to win such a hand.",
    "wrong": "Not quite: {why}.",
    "not_read": "I can't take that: {why}.",
    "read_as": "I read it as {expression}.",
    "summary": "Solved {solved}, helped {helped}, skipped {skipped}. {points:point|points}, best streak {streak}.",
    "summary_with_losses": (
        "Solved {solved}, helped {helped}, skipped {skipped}, lost {lost}. {points:point|points}, best streak {streak}."
    ),
    "summary_time": "Time on these hands: {seconds:.1f} s.",
    "summary_solving": "Your solutions took {average:.1f} s on average, {fastest:.1f} s at best.",
    "share": "24 Points {day} {marks} {solved}/{hands}, {points:point|points}, {time:minutes}",
    "share_replayed": "24 Points {day} {marks} {solved}/{hands}, {points:point|points}, {time:minutes} (played again)",
    "goodbye": "Thanks for playing!",
    # Why an answer is refused
    "makes": "that makes {value}, not {target}",
    "not_right": "that is not right",
    "is_right": "that is right",
    "no_answer": "the reply holds no answer",
    "claim_past_limits": (
        "the solver cannot check that claim: it takes {cards} numbers up to {number:,}, and a target up to {target:,}"
    ),
    "false_claim": "this hand does have a solution",
    "left_out": "you left out {cards:cards}",
    "left_out_made": "you left out the {made} that you made",
    "left_out_both": "you left out {cards:cards}, and the {made} that you made",
    "bare_divide": "{sign} can mean either order, so write {wanted} or /",
    "no_such_card": "there is no {card}",
    "joined_cards": "there is no {card}, and cards cannot be joined into one number",
    "only_one": "there is only one {card}",
    "only_some": "the {card} can be used only {count} times",
    "division_by_zero": "that divides by zero",
    "wrong_step": "in step {number}, {step} makes {value}, not {claim}",
    "too_long": "an answer may have {most} characters at most",
    "too_deep": "brackets may be {most} deep at most",
    "power": "powers are not allowed, only + - * /",
    "forbidden": "{sign} is not allowed, only + - * /",
    "decimal": "a decimal can only stand for the result of an earlier step",
    "rounded": "{decimal} is rounded. Write the exact fraction, {value}",
    "joined": "cards cannot be joined into one number",
    "unknown": "the marked character is not a card, a bracket or one of + - * /",
    "no_number": "a number is missing at the mark",
    "no_operator": "one of + - * / is missing before the marked number",
    "unclosed": "the marked bracket is never closed",
    "unopened": "the marked bracket was never opened",
    "mismatched": "the marked bracket does not match the one that is open",
    "no_result": "a step needs its result before the comma, as in 1+2=3, 3*8=24",
    # Gauss
    "solution": "{expression} = {target}",
    "solution_count": "This hand has {count:solution|solutions}.",
    "solution_easiest": "This is the easiest of {count} solutions.",
    "no_solution": "There is no solution: these cards cannot make {target}.",
    "hint_shape": "Try to make {left} and {right}. The last step would be {operation}.",
    "hint_spare": "You can make {target} from some of the cards, and {right} from the rest.",
    "hint_fraction": "You will need a fraction. The last step is {operation}.",
    "hint_first": "Start with {step}.",
    "hint_next": "Then {step}.",
    "hint_none": "That try leads nowhere. If you think that no other can do better, type none.",
    "hint_dead_end": "Your steps lead nowhere: {numbers} cannot make {target}. Type undo to take one back.",
    "hint_cost": "This hint costs {cost} points.",
    "hint_cost_left": "This hint costs {cost} points. Numbers left after it: {numbers}",
    "no_more_hints": "That is all I can hint. Type help to see my answer.",
    "addition": "an addition",
    "subtraction": "a subtraction",
    "multiplication": "a multiplication",
    "division": "a division",
    # The table
    "did_you_mean": "Did you mean {command}?",
    "help_shows_the_answer": "To see this hand's answer, type help.",
    "command_hint": "hint",
    "command_help": "help",
    "command_none": "none",
    "command_deal": "deal",
    "command_exit": "exit",
    "command_score": "score",
    "command_rules": "rules",
    "command_undo": "undo",
    "command_all": "all",
    "command_cards": "cards",
    "command_pass": "pass",
    "only_talk": "I don't know that one. {commands}",
    "nobody_answers": "No role at this table answers {command}.",
    "no_score_yet": "No hand has ended yet, so there are no points.",
    "numbers_left": "Left: {numbers}",
    "undone": "Taken back: {step}",
    "nothing_to_undo": "There is no step to take back.",
    "cards_again": "Make {target} from: {cards}",
    "no_hand_ended": "all lists the solutions of the hand just ended, and none has ended yet.",
    "too_late": "That line was for the last hand, so it does not count.",
    "rules_goal": "Make {target} from {size} cards, each from 1 to {most}. Use every card exactly once, with + "
    "- * / and brackets.",
    "face": "{letter} is {card}",
    "rules_faces": "{faces}. Fractions on the way are fine.",
    "rules_faces_kids": "{faces}.",
    "rules_solvable": "Every hand from the deck has a solution.",
    "output_full": "The output cannot be written: there is no space left.",
    "output_closed": "The output cannot be written: it is closed.",
    "rules_asking": """Type one expression, like (1+2)*3, or one step to a line, like 1+2=3.
  hint   Gauss tells you a little more
  help   Gauss shows a solution (or answer)""",
    "rules_none": "  none   claim that there is no solution",
    "rules": """  deal   give up this hand (or skip)
  undo   take back your last step
  cards  show the table again
  score  show the score so far
  all    list every solution of the hand just ended
  exit   end the game (or quit)
  ?      show these rules
A win earns {points} points: {hint} less for each hint, {mistake} less for each wrong answer,
but never under {least}.""",
    "out_of_rounds": "The game ends here: it has used the scheduler passes that --n_round allows.",
    "out_of_money": "The game ends here, as the --investment is used up. Give a higher one to play on.",
    "money_spent": (
        "The models have cost ${spent:g}, for {input:,} tokens in and {output:,} out. The budget is ${budget:g}."
    ),
    "no_chinese": "This terminal cannot show Chinese, so the game is in English. Use a UTF-8 terminal for Chinese.",
    "bug": "The game stopped because of a bug:",
    "wrong_return": "{action}.run returned a {found}, but it must return a {wanted} (from {module}).",
    "missing_action": "{role} has no {action}. Give set_actions that Action too, or a subclass of it.",
    "unsupported_options": "{flags} would do nothing here. {need}",
    "need_play": "Give these options to play(), which then plays no game.",
    "need_run_project": "Start the team with team.run_project(options.idea).",
    "need_invest": "Call team.invest(options.investment).",
    "need_game_environment": "Make the team with Team(env=GameEnvironment()).",
    "need_serve": "Run the team with serve(), or use play().",
    "need_players": "Hire a GamePlayer(name=...) for each name; several need a GameEnvironment.",
    "need_version_2": "Use the GameJudger of game_judger_v2.",
    "need_own_config": "Give GameJudger either these options or a Config, but not both.",
    "need_prodigy": "Gauss has no model: give --prodigy to play24-v2, or way_of_solving(...) to MathProdigy.",
    "options_of_another": "{role} has options that {judge} does not have. A game takes only those of {judge}.",
    "dict_payload": (
        "{role} sent {action} with a dict as its instruct_content. MetaGPT takes only a pydantic model there."
    ),
    "unreadable_deal": '{role} dealt "{text}", which is not a hand. Send only the cards, as in "3 3 8 8".',
    "stray_deal": (
        "Only {judge} deals, so the DealCards message of {role} is ignored. To change the deal, give {judge} a "
        "subclass of DealCards: set_actions([YourDealCards, CheckExpression])."
    ),
    "use_play": """main() cannot start a game inside a notebook, or any running event loop. Write this instead:

    from {module} import {options}, {play}
    await {play}({options}())""",
    "close_the_box": "The game is over. If its input box is still open, press Enter in it before you run another cell.",
    "other_metagpt": (
        "The game needs MetaGPT {needed}, but {found} is installed. `make play` installs it apart from yours."
    ),
    "light_lacks": (
        "No module named '{module}'. This part of MetaGPT needs it, and the light install lacks it. Add it with: uv "
        "add {package}"
    ),
    "full_lacks": (
        "No module named '{module}'. This part of MetaGPT needs it, but MetaGPT does not install it. Add it with: "
        "poetry add {package} (or pip install {package})"
    ),
    # ExplainingTeam
    "trace_round": "Round {number}",
    "trace_turn": "  {role} observes {news}, and chooses {action}",
    "trace_sent": "  {role} sends {action}, heard by {hearers}: {text}",
    "trace_sent_to": "  {role} sends {action} to {to}, heard by {hearers}: {text}",
    "trace_prompt": "  {role} asks the model: {text}",
    "trace_reply": "  The model tells {role}: {text}",
    "trace_stop_idle": "The team stops after {rounds:round|rounds}, as no role has news.",
    "trace_stop_rounds": "The team stops after {rounds:round|rounds}, as n_round allows no more.",
    "trace_stop_money": "The team stops after {rounds:round|rounds}, as its investment is spent.",
    "trace_stop_left": "The team stops after {rounds:round|rounds}, as {role} has left.",
    "trace_stop_error": "The team stops, as a role has failed.",
    "ending_idle": "The team stopped after {rounds:round|rounds}, as no role had news.",
    "ending_rounds": "The team stopped after {rounds:round|rounds}, as n_round allows no more.",
    "ending_money": "The team stopped after {rounds:round|rounds}, as what team.invest gave it is spent.",
    "ending_left": "The team stopped after {rounds:round|rounds}, as {role} left.",
    "ending_you": "you",
    "ending_kind": "{action} from {role}",
    "ending_route": "  {kind} -> {receivers:commas}",
    "ending_routes": "  {kind} -> {receivers:commas} ({count} times)",
    "ending_waiting": "  {kind} -> {receivers:commas} (not read yet)",
    "ending_loop": "It was going round in a loop: {steps:arrows}",
    "ending_never_acted": "{role} never acted in this run. It watches {actions}.",
    "ending_never_observed": (
        "{role} never acted in this run. It watches {actions}, and acts when its own _observe returns more than 0."
    ),
    "ending_sent_nothing": "{role} acted, and sent no message.",
    "ending_chose_nothing": (
        "{role} had news, and its _think chose to do nothing. A role acts only when _think returns True."
    ),
    "ending_more": "  ... and {count:line|lines} more. trace=True shows all.",
    "diagram_route": "{action} ({count})",
    "diagram_waiting": "{action} ({count}, not read yet)",
    "failed": "{role} failed: {error}",
    "failed_in": "{role} failed in {action}: {error}",
    "own_line": "  {path}, line {number}: {code}",
    "see_the_traceback": "To see the whole traceback, set the environment variable {variable}=1.",
    "stopped_by_ctrl_c": "The program was stopped by Ctrl-C.",
    "cause_no_annotation": "A field of a Role or an Action needs its type. Write {name}: {type} = ...",
    "cause_positional": (
        "A Role or an Action takes its fields only by keyword, as in super().__init__(name=name, profile=profile)."
    ),
    "cause_no_super": "The __init__ of {name} must first call super().__init__(**kwargs), which makes its fields.",
    "cause_no_kwargs": (
        "set_actions makes {action} with the keyword context. Let its __init__ take **kwargs, and pass them on with "
        "super().__init__(**kwargs)."
    ),
    "cause_renamed": "In MetaGPT 0.8.2 a Role has no {old}. Write self.{new} in its place.",
    "cause_class_hired": "A team hires roles, and {name} is a class. Write {name}() to make a role of it.",
    "cause_class_in_actions": (
        "actions=[...] takes objects, and {action} is a class. Write {action}(). Only set_actions takes classes."
    ),
    "cause_no_list": "A list is needed here, even for one item. Add square brackets, as in [{item}].",
    "cause_no_brackets": "{method} takes one list. Put square brackets around its items: {method}([...]).",
    "cause_displaced": (
        '{second} has displaced {first}, as both have the profile "{profile}". Give each a profile of its own.'
    ),
    "cause_nobody_hired": "The team has no roles. Hire them before it runs, with team.hire([...]).",
    "cause_never_started": (
        "No message was sent, so no role acted. Start the team with run_project(idea), or run(idea=...)."
    ),
    "cause_in_a_loop": (
        "In a notebook, and in an async function, an event loop is running already. Write await in place of "
        "asyncio.run."
    ),
    "cause_not_watchable": (
        '{role} watches "{watched}", which no message had as its cause_by. _watch takes the class of an Action, '
        "without quotes: [{action}]."
    ),
    "cause_no_cause_by": (
        "{role} sent a Message with no cause_by. That counts as a UserRequirement, which wakes {woken}. Add "
        "cause_by=self.rc.todo, or the class of an Action."
    ),
    "cause_wrong_cause_by": (
        '{role} sent a message whose cause_by is "{given}". To reach the roles that watch {action}, give the class '
        "itself: cause_by={action}."
    ),
    "cause_one_cause_by": (
        "{role} watches {watched}, and {other} woke it too, as every {base}(name=...) has the same cause_by. Give each "
        "Action a subclass of its own."
    ),
    "cause_not_the_last": (
        "{role} watches {action}. {sender} runs several Actions in one turn, and only the last one's message is sent. "
        "Watch {last}, or let {sender} send the earlier one with self.publish_message."
    ),
    "cause_subclass": (
        "{sender} sent {action}, a subclass of {base}. The _watch of {role} sees only {base} itself. Watch {action} "
        "too, or send the message with cause_by={base}."
    ),
    "cause_no_address": (
        '{action} was sent to "{address}", which is no role\'s address. To reach {role}, write send_to="{known}".'
    ),
    "cause_think_returns_nothing": (
        "The _think of {role} chose an Action, and returned nothing. End it with return True."
    ),
    "cause_no_todo": (
        "The _think of {role} returned True, but rc.todo holds no Action object. Choose one first, as with "
        "self._set_state(0); or return False."
    ),
    "cause_no_action": "{role} has no Action. Give it one in __init__, with self.set_actions([YourAction]).",
    "cause_no_choice": (
        "MetaGPT asked the model for the number of the Action that {role} should run. It answered {reply}, which "
        'chooses none, so rc.todo is None. To run the Actions in turn, call self._set_react_mode("by_order"); or '
        "choose in a _think of your own."
    ),
    "cause_several_actions": (
        "{role} has several Actions, so MetaGPT asks a model which to run. To run them in turn, call "
        'self._set_react_mode("by_order").'
    ),
    "cause_not_async": "{method} is awaited, so it must be defined with async def {method}.",
    "cause_no_await": "An `await` is missing: an async method such as `run` gives its result only when it is awaited.",
    "cause_no_run": "{action} has no method run. Give it one: async def run(self, history).",
    "cause_run_arguments": (
        "MetaGPT's own _act calls the run of {action} with one argument, the list of the role's messages. Write async "
        "def run(self, history), or call it from an _act of your own."
    ),
    "cause_run_expects_text": (
        "MetaGPT's own _act gives {action} the list of the role's messages, and not a text. The latest one's text is "
        "{name}[-1].content."
    ),
    "cause_not_a_message": (
        "A role can send only a Message, and this one gave a value of type {type}. Let _act return "
        "Message(content=text, cause_by=self.rc.todo)."
    ),
    "cause_dict_payload": "The message has a dict as its instruct_content, which must be a pydantic model.",
    "cause_act_returns_nothing": (
        "{role} waits for {sender}, whose _act returns nothing. End it with return Message(content=text, "
        "cause_by=self.rc.todo)."
    ),
    "cause_braces": (
        "In a text that is formatted, braces mark what is filled in. Double those that belong to the JSON, as in "
        '{{{{"title": "{{title}}"}}}}.'
    ),
    "cause_node_got_prose": (
        "The ActionNode {node} needs JSON from the model, and got none in all its tries. The last reply was {reply}. "
        "Use a stronger model, or ask with _aask and read the text yourself."
    ),
    "cause_node_lacks_a_field": (
        "The ActionNode {node} needs {fields} in the model's JSON, and the last reply lacked that: {reply}. Make its "
        "instruction and example clearer, or use a stronger model."
    ),
    "cause_config_without_llm": (
        'A Config holds a model\'s settings under llm. Write Config.from_llm_config({{"model": ..., "api_key": ...}}).'
    ),
    "cause_model_for_a_person": (
        "{role} is a person, but a model was asked in its place, as {action} was made with a model of its own. Give "
        "the role the class, with self.set_actions([{action}]) and no round brackets after {action}."
    ),
    "script_ran_out": "scripted_model was given {count:reply|replies}, and the model was asked once more: {prompt}",
    "script_takes": (
        'scripted_model takes texts, as in scripted_model("first", "second"), or one function that returns a text.'
    ),
    "script_only_text": "scripted_model gives only text, so it has refused {method}. No request was sent.",
    # new24
    "new_usage": (
        "Usage: new24 FOLDER [--lang en|zh]\nWrite a MetaGPT project of your own into that folder: a small team that "
        "writes code, the game of 24, their tests and seven exercises."
    ),
    "new_one_folder": "Give one folder, as in: new24 my-team. Put quotes around a name with spaces.",
    "new_in_the_way": "{path} exists already, so nothing is written. Choose another folder.",
    "new_written": "Your project is in {path}. Its README.md has seven exercises. In that folder, run:",
    # Saved progress
    "saved_in": "Your progress is saved in {path}. --save false turns that off.",
    "new_group": "{group} is a new group. The groups are now: {groups:commas}.",
    "unsaved": "{cause}, so this game is not saved yet. Its hands are kept, and tried again.",
    "saved_again": "All hands are saved now.",
    "saved_in_a_spare": "The hands that could not be saved are in {path}. The next command takes them in.",
    "unsaved_for_good": "The hands that could not be saved are lost, as the spare file failed too: {cause}.",
    "past_unread": "{cause}, so this game does not know your earlier hands.",
    "progress_newer": "{path} is from a newer version of the game",
    "progress_damaged": "{path} is damaged or is not a progress file",
    "progress_read_only": "{path} is read-only",
    "progress_locked": "{path} is locked by another program",
    "progress_being_changed": "{path} is being changed by --rename or --forget",
    "progress_no_locks": "{path} is on a disk that cannot lock files, which saving needs",
    "progress_unusable": "{path} cannot be used ({error})",
    "progress_in_use": "A game or a table is saving to {path}, and would partly undo this. Close it, and try again.",
    "spare_left_out": "The hands in the spare file {name} are left out, and that file is kept: {cause}.",
    "best_time": "A personal best for {name}: {seconds:.1f} s, down from {before:.1f} s!",
    "best_streak": "A personal best for {name}: {streak} in a row!",
    "stats_none": "Nothing is saved for {name} yet.",
    "nobody_is_called": "Nobody with saved hands is called {name}. The nearest name is {nearest}.",
    "stats_others": "Try --name with one of these:",
    "stats_groups": "Groups, for --group:",
    "stats_written": "Written to {path}: {count:player|players}.",
    "nothing_to_export": "There are no saved hands to write, so {path} is left alone. Check --group and --name.",
    "only_csv": (
        "{path} would hold CSV under another format's name. End it in .csv: a spreadsheet program opens that too."
    ),
    "one_name_or_two": (
        "{name} is a saved name, and so are its parts. Ask for it with --name, or list the parts apart."
    ),
    "will_forget": "This deletes {name}, with {hands:hand|hands}, for good.",
    "will_rename": "This renames {name}, with {hands:hand|hands}, to {new}.",
    "will_merge": ("This merges {name}, with {hands:hand|hands}, into {new}, who has {others}. It cannot be undone."),
    "go_on": "Go on? [y/N]",
    "nothing_changed": "Nothing is changed.",
    "has_forgotten": "{name} is forgotten, with {hands:hand|hands}.",
    "has_renamed": "{name} is now {new}, with {hands:hand|hands}.",
    "stats_more": "and {count} more, which --csv lists",
    "stats_totals": "Solved {solved} of {hands:hand|hands} ({share:.0%}).",
    "stats_streak": "Best streak: {best_streak} hands in a row.",
    "stats_rung": "On the ladder: rung {rung} of {top}.",
    "stats_days": "Days played in a row: {days_in_a_row}.",
    "stats_last_played": "Last played on {last_played}.",
    "stats_times": "Usual time to solve a hand:",
    "stats_missed": "Hands to practise:",
    "stats_missed_times": "missed {times:time|times}",
    "stats_columns": "Name|Solved|Share|Rung|Days",
    "stats_level": "{level}: {seconds} s ({solved} solved)",
    "stats_weeks": "Recent weeks ({full} solved, {empty} missed):",
    "stats_daily": "Daily games: {games}, with {solved} of {hands:hand|hands} solved.",
    "stats_races": "Races: {solved} of {hands:hand|hands} won.",
    "stats_due": "Due for review: {due:hand|hands}. Add --review.",
    "stats_nothing_due": "None of them is due for review today.",
    # Serving a table
    "players_link": "Players: {link}",
    "hosts_link": "Host:    {link}",
    "other_link": "On another of this machine's networks: {link}",
    "this_machine_only": "Only this machine can open these links. --lan lets phones and friends in.",
    "no_network": "This machine is on no network, so only its own browsers can join.",
    "under_wsl": (
        "Under WSL, phones reach this table only with networkingMode=mirrored in .wslconfig, and port {port} open "
        "in the Hyper-V firewall. Or forward that port with `netsh interface portproxy`, and give the Windows "
        "address with --address."
    ),
    "behind_an_address": (
        "This table listens only on this machine, at port {port}. Lead a tunnel or a proxy there, or add --lan."
    ),
    "host_commands": (
        "The host's commands: /start, /pause, /resume, /next, /skip, /remove NAME, /free NAME, /end, /exit."
    ),
    "port_in_use": "Port {port} is in use. Choose another with --port, or any free one with --port 0.",
    "port_unusable": "Port {port} cannot be used: {error}. Choose another with --port.",
    "came_in": "{name} has come in.",
    "went_out": "{name} has gone.",
    "seat_freed": "The seat of {name} is free: whoever joins under that name takes it over.",
    "wait_for_a_hand": "Wait for the next hand.",
    "wait_for_friends": "Waiting for {names}. After half a minute, type next to go on without them.",
    "may_go_on": "Waiting for {names}. Type next to go on without them.",
    "game_is_on": "A game is already on.",
    "no_game_is_on": "No game is on.",
    "hand_is_on": "This hand is still on. /skip ends it.",
    "nobody_here": "Nobody has joined yet.",
    "nobody_wants_to": "Those who are here have left the last game. Each must ask to play again.",
    "type_play": "Type play to play again, or /exit to close the table.",
    "you_are_ready": "You are ready. The game starts when the others are, or with /start.",
    "you_wait_for": "You are ready. The game waits for {names}; /start begins it now.",
    "no_such_player": 'Nobody here is called "{name}".',
    "name_in_use": (
        "{name} is already at the table. Choose another name. If that is you, reload your old page or ask the host, "
        "and let number {code} in."
    ),
    "not_let_in": "You were not let into the seat of {name}. Choose another name, or press Join to ask again.",
    "name_removed": "The host has removed {name} from this table. Choose another name.",
    "has_saved_hands": "{name} has {count:saved hand|saved hands} already. If that is somebody else, change your name.",
    "rename_after_the_game": "You are in this game's ranking. Change your name when it is over.",
    "table_full": "The table is full: it has {most} seats.",
    "seat_was_freed": "The host has freed your seat. Join under the same name to take it again.",
    "you_were_removed": "The host has removed you from the table.",
    "opened_elsewhere": "Your seat is now open in another window.",
    "mistake_cost": "That costs {cost:point|points}.",
    "cannot_divide_by_zero": "Nothing can be divided by zero. Try another step.",
    "title_daily": "Daily game for {day}",
    "title_hands": "{hands:hand|hands}",
    "title_timed": "Timed, {seconds:g} s a hand",
    "title_sprint": "Sprint of {minutes:g} min",
    "kind_timed": "Timed",
    "kind_sprint": "Sprint",
    "others_play_on": "You have left, and the others play on. Play again takes you back in.",
    "nobody_plays_on": "You have left, and nobody else is playing now. Play again starts a new game.",
    "game_over": "The game is over.",
    "replaced": "Nobody was playing this game any more, so a new one takes its place.",
    "ended_by_the_host": "The host has ended the game.",
    "all_have_finished": "The game is over: nobody is playing any more.",
    "own_result": ("You solved {solved} of {hands:hand|hands}: {points:point|points}, best streak {streak}."),
    "own_given_up": "Given up or out of time: {count}.",
    "own_lost": "Another player was first: {count:time|times}.",
    "own_lost_to_gauss": "Gauss was first: {count:time|times}.",
    "own_lost_to_either": "Gauss or another player was first: {count:time|times}.",
    "tapped_hint_none": "That try leads nowhere. If you think that no other can do better, press No solution.",
    "tapped_hint_dead_end": (
        "Your steps lead nowhere: {numbers:apart} cannot make {target}. Press Undo to take one back."
    ),
    "tapped_hint_cost_left": "This hint costs {cost} points. Numbers left after it: {numbers:apart}",
    "tapped_no_more_hints": "That is all I can hint. Press Give up to see a solution.",
    "tapped_given_up_none": "That hand had no solution. Press No solution to win such a hand.",
    "no_table_here": "There is no table here. Check the link.",
    "guess_later": "Too many wrong links. Try again in a few seconds.",
    # The page, which fills in the facts itself
    "page_title": "24 Points",
    "page_tagline": "Make the target from all the cards.",
    "page_name": "Name",
    "page_join": "Join",
    "page_ready": "Ready",
    "page_rename": "Change my name",
    "page_hand_over": "Let someone else play here",
    "page_is_renaming": "This is for {name} only. The hands that you have played at this table move to your new name.",
    "page_is_handing_over": "Who plays now? {name} keeps their own points and saved hands.",
    "page_hello": "Hello, {name}!",
    "page_who": "Peter deals and judges. Gauss is the prodigy who gives hints.",
    "page_wait_for": "Waiting for {names}...",
    "page_wait_for_many": "Waiting for {count} players...",
    "page_wait_for_you": "The next game is waiting for you. Press Play again.",
    "page_start_now": "Start now",
    "page_choose": "Choose the game",
    "page_level": "Level",
    "page_level_solvable": "Any",
    "page_level_easy": "Easy",
    "page_level_medium": "Medium",
    "page_level_hard": "Hard",
    "page_level_kids": "Kids",
    "page_hands": "Hands",
    "page_seconds": "Seconds for a hand",
    "page_no_limit": "No limit",
    "page_everyone": "Everyone who solves it scores, and the host leads",
    "not_with": "Not with {choices}",
    "not_at_this_table": "Not at this table",
    "unticked": "{why} Press Ready for an ordinary game.",
    "page_race": "Race with Gauss",
    "page_daily": "Daily game",
    "page_ladder": "Ladder",
    "page_review": "Review",
    "page_wait_for_host": "Waiting for the host to start...",
    "page_wait_for_seat": "Taking your seat...",
    "page_game_on": "A game is on. Press Ready to join in.",
    "page_players": "Players",
    "page_is_ready": "ready",
    "page_is_away": "away",
    "page_is_left": "left",
    "page_is_out": "out",
    "page_is_solved": "solved",
    "page_is_freed": "seat freed",
    "page_hand": "Hand {number}",
    "page_hand_of": "Hand {number} of {of}",
    "page_rung": "Rung {rung} of 100",
    "page_make": "Make {target}",
    "page_cards": "Cards",
    "page_signs": "Signs",
    "page_steps": "Your steps",
    "page_standings": "Standings",
    "page_messages": "Messages",
    "page_undo": "Undo",
    "page_hint": "Hint",
    "page_give_up": "Give up",
    "page_answer": "Answer",
    "page_send": "Send",
    "page_answer_example": "or type it: (1+2+3)*4",
    "page_leave": "Finish",
    "page_how_to": "Tap a card, a sign and another card.",
    "page_you_are_out": "You are out of this hand.",
    "page_you_solved": "Solved!",
    "page_dealing": "Dealing...",
    "page_sending": "Sending...",
    "page_next": "Next",
    "page_go_on": "Go on without them",
    "page_host_goes_on": "The host will go on.",
    "page_paused": "Paused",
    "page_easiest": "The easiest way",
    "page_ask_move": ("Have you opened the game in another browser, which shows number {code}? Move your seat there?"),
    "page_move": "Move my seat",
    "page_let_in": "Let {code} in",
    "page_address": "Address",
    "page_cancel": "Cancel",
    "page_ask_leave": "Finish your game now?",
    "page_ask_end": "End the game for everyone?",
    "page_unsaved": "Not saved yet. Trying again...",
    "page_overview": "Pupils by hands",
    "page_download": "Download",
    "page_close": "Close",
    "page_cell_solved": "solved",
    "page_cell_hinted": "with a hint",
    "page_cell_missed": "not solved",
    "overview_wrong": "wrong tries: {count}",
    "page_wrong_tries": "wrong tries",
    "page_most_missed": "most missed",
    "page_missed_by": "Not solved unaided",
    "overview_latest": "Only the last {count} hands are kept here.",
    "page_timer_race": "Gauss {time}",
    "page_timer_hand": "{time} left",
    "page_timer_sprint": "Game {time}",
    "page_ranking": "Ranking",
    "page_your_result": "{name}, your result",
    "page_another_game": "Another game is on. Play again joins it.",
    "page_and_more": "and {count} more",
    "page_points": "Points",
    "page_solved": "Solved",
    "page_place": "Place",
    "page_missed": "Hands you missed",
    "page_see_missed": "See missed hands ({count})",
    "page_no_solution": "No solution",
    "page_again": "Play again",
    "page_next_game": "Next game: {title}.",
    "page_offline": "Offline. Trying to get back to the table...",
    "page_not_sent": "Offline. Your last tap did not get through.",
    "page_tap_again": "Your last tap did not get through. Tap again.",
    "page_new_link": "This table has closed. Ask the host for the new link.",
    "page_closed": "The table is closed. Thanks for playing!",
    "page_join_at": "Join at",
    "page_qr": "QR code of the players' link",
    "page_play_here": "Play on this computer",
    "page_start": "Start",
    "page_pause": "Pause",
    "page_resume": "Resume",
    "page_move_on": "Move on by itself",
    "page_found": "Solutions found",
    "page_skip": "Skip hand",
    "page_end": "End game",
    "page_remove": "Remove",
    "page_ask_remove": (
        "Remove {name}? Their points go, and all that was saved for them since this table opened. The name cannot "
        "come back unless you type /free and the name at the terminal, which undoes this."
    ),
    "page_free": "Free seat",
    "page_remove_who": "Remove {name}",
    "page_free_who": "Free seat of {name}",
    "page_done": "{done} of {seats} done",
    "page_nobody_yet": "Nobody has joined yet.",
    "page_trace": "The agents' messages",
    "page_nobody": "nobody",
    # Options
    "usage": "Usage: {command} [IDEA] [OPTIONS]\nPlay the game of 24 with three MetaGPT agents.",
    "unknown_option": "There is no option {flag}.",
    "unknown_option_near": "There is no option {flag}. Did you mean {near}?",
    "stray_words": 'Unexpected words: {words}. Put quotes around text with spaces, as in --cards "3 3 8 8".',
    "needs_value": "{flag} needs a value.",
    "bad_value": "{flag} takes {wanted}, not {value}.",
    "whole_number": "a whole number",
    "whole_between": "a whole number from {least} to {most}",
    "whole_from": "a whole number from {least} up",
    "positive_number": "a number above 0",
    "true_or_false": "no value, true or false",
    "a_date": "a date such as 2026-12-25",
    "a_table_address": "an address such as 192.168.1.5, or a whole URL such as https://example.org/24",
    "one_of": "one of {choices}",
    "not_a_card": "{word} is not a card. Cards are whole numbers, or A, J, Q, K.",
    "no_cards": '--cards needs a hand, as in --cards "3 3 8 8".',
    "hand_size": "The hand {cards} has {count:card|cards}, but --size is {size}. Part hands with a semicolon.",
    "not_in_deck": "The hand {cards} is not in the deck, which has four of each card from 1 to {most}.",
    "level_needs_classic": "--level {level} needs four cards and the target 24. Try --level solvable.",
    "daily_conflict": "--daily is the same game for everyone, so it cannot go with {flags}.",
    "review_conflict": "--review deals the hands that one player missed, so it cannot go with {flags}.",
    "stats_conflict": "{flag} plays no game, so it cannot go with {flags}.",
    "needs_name": "{flag} needs the player's name: add --name.",
    "needs_csv": "--out goes with --stats --csv.",
    "needs_stats": "{flag} goes with --stats.",
    "json_or_csv": "Choose --json or --csv, not both.",
    "ladder_conflict": "--ladder deals four cards for 24 at one player's level, so it cannot go with {flags}.",
    "race_needs_classic": "--race needs four cards and the target 24: the difficulty of other hands is not known.",
    "kids_conflict": "--level kids deals cards up to {most}, so --max_card cannot be higher.",
    "name_conflict": "--players names everyone, so it cannot go with --name.",
    "web_conflict": "At a --web table everyone gives their own name, so it cannot go with --players.",
    "needs_web": "Add --web or --lan to use {flags}.",
    "player_count": "--players takes 2 to {most} names, parted by commas, not {count}.",
    "name_length": "A name cannot be empty, or longer than {most} characters.",
    "name_taken": "{name} is already at the table. Choose another name.",
    "name_of_the_dealer": "{name} is the dealer's name here. Add a letter to yours, as in {name} B.",
    "name_of_the_prodigy": "{name} is the prodigy's name here. Add a letter to yours, as in {name} B.",
    "name_twice": "The name {name} is given twice.",
    "sandbox_needs_311": "A model's code runs only in the Monty sandbox, which needs Python 3.11 or later.",
    "small_deck": "There is nothing to deal: a deck up to {most} has fewer than {size} cards.",
    "nothing_solvable": "There is nothing to deal: no {size} cards up to {most} can make {target}.",
    "--idea": "the request that starts the team",
    "--investment": "dollars that the models may spend (3.0)",
    "--n_round": "stop after this many scheduler passes (no limit)",
    "--seed": "repeat the same deals",
    "--cards": 'the first hands, as in "3 3 8 8; A,J,Q,K"',
    "--trace": "print every message between the agents",
    "--lang": "en or zh (from the locale)",
    "--level": "easy, medium, hard, solvable or kids (any deal)",
    "--target": "the number to make (24)",
    "--size": "cards in a hand, 3 to 6 (4)",
    "--max_card": "the highest card; 10 is the school deck (13)",
    "--hands": "end the game after this many hands",
    "--daily": "today's five hands, or a date's: --daily 2026-12-25",
    "--race": "race Gauss, at this many times the predicted time (4)",
    "--players": "2 to 8 players at one keyboard: --players Ann,Bob",
    "--minutes": "a sprint: end the game after this many minutes",
    "--name": "your name, for the prompt and the saved progress (David)",
    "--group": "keep the progress of a class or a family apart",
    "--out": "with --csv, the file to write",
    "--rename": "with --name, that player's new name; merges if it exists",
    "--forget": "with --name, delete that player's progress",
    "--save": "false saves no progress",
    "--review": "practise the hands that you missed",
    "--stats": "show the saved progress",
    "--json": "with --stats, print JSON",
    "--model": "the model that deals (qwen2.5)",
    "--judge_model": "the model that checks (qwen2.5-math)",
    "--base_url": "the model server (http://127.0.0.1:11434/api)",
    "--timeout": "seconds to wait for a reply (120)",
    "--trust_model": "let the model's verdict stand, even when wrong",
    "--prodigy": "how Gauss thinks: solver, direct, tree or code (solver)",
    "--prodigy_model": "Gauss's model (the dealer's)",
    "--prodigy_calls": "model calls that Gauss may use on a hand (20)",
    "--api_type": "the kind of server: ollama, openai, or another of MetaGPT's",
    "--think": "true or false: whether a reasoning model thinks first (not for a deal)",
    "word_for_flag": 'Did you mean {flag}? To start the team with these words, write --idea "{words}".',
    "group_deal": "The deal:",
    "group_game": "The game:",
    "group_web": "In a browser:",
    "group_progress": "Progress:",
    "group_models": "Models:",
    "group_prodigy": "Gauss with a model:",
    "group_team": "MetaGPT, and the rest:",
    "--version": "print the version",
    "--web": "serve the table to browsers on this machine",
    "--lan": "serve it to the local network too, with a QR code",
    "--port": "the port of that table; 0 takes any free one (2424)",
    "--address": "the address in the players' link: an IP address, a name, or a proxy's URL",
    "--everyone": "for a class: everyone who solves a hand scores, and the host leads",
    "--seconds": "each hand lasts this long; it implies --everyone, unless that is false",
    "--ladder": "deal near your level, which moves as you play",
    "--csv": "with --stats, print a row for each player, for a spreadsheet",
    # calc24
    "calc_usage": """Usage: calc24 CARD... [--target N] [--json] [--lang en|zh]
List the distinct solutions of 1 to 6 cards, as in: calc24 3 3 8 8
The status is 0 if there is a solution, 1 if not, 2 for bad input.""",
    "calc_count": "A hand has 1 to {most} cards, not {count}. Try: calc24 3 3 8 8",
    "calc_card": "A card is a whole number from 0 to {most}, not {card}.",
    "calc_solutions": "{cards} makes {target} in {count:way|ways}:",
    "calc_none": "No solution: {cards} cannot make {target}.",
    "calc_difficulty": "Difficulty: {seconds:.1f} (seconds for a practised player)",
    # sheet24
    "sheet_usage": """Usage: sheet24 [OPTIONS]
Write hands to print, and their key, as one HTML page.

  --hands     how many, up to 100 (20, or those of --cards)
  --out       the file (sheet24.html, or a new name if that is taken)
  --title     the heading
  --key       false leaves the key out
  --versions  different sheets of like difficulty, up to 26 (1)
  --review    the hands that a player has missed: --review --name Ann

As in the game: --level, --target, --size, --max_card, --cards, --seed, --daily, --group, --lang.""",
    "sheet_written": "Written to {path}. Open it in a browser to print it.",
    "sheet_title": "Make {target}",
    "sheet_version": "{title} ({letter})",
    "sheet_name": "Name",
    "sheet_date": "Date",
    "sheet_score": "Score",
    "sheet_rule": "Make the number from the cards with + - * / and brackets, using each card exactly once.",
    "sheet_remake": "This sheet again:",
    "sheet_play": "Play these hands:",
    "key_title": "Key: {title}",
    "key_columns": "No.|Cards|Easiest solution|Steps|Solutions",
    "not_overwritten": (
        "{path} exists and was not written by this command, so it is left alone. Choose another --out."
    ),
    "sheet_finding": "Finding hands",
    "sheet_solving": "Working out the key",
    "progress_so_far": "{work}: {done} of {total}",
    "progress_line": "{state} ({seconds} s)",
    "sheet_ordering": "Putting them in order",
    "no_such_group": "There is no group {group}. The groups are: {groups:commas}.",
    "whose_review": "A review is one player's, so add --name with one of these: {names:commas}.",
    "no_groups": "There is no group {group}, and no other either. Leave --group out.",
    "sheet_for": "{title} for {name}",
    "title_length": "A title has at most {most} characters.",
    "versions_need_a_deal": "--versions needs hands from the deck, but all of these are given.",
    "too_many_given": "A sheet has at most {most} hands.",
    "given_unsolvable": "The hand {cards} cannot make {target}, so it cannot be on a sheet.",
    "given_twice": "The hand {cards} is given twice.",
    "nothing_missed": "{name} has missed no hand that can be solved. Check --name.",
    "nothing_missed_in_groups": (
        "{name} has missed no hand that can be solved. Check --name and --group. The groups are: {groups:commas}."
    ),
    "only_html": (
        "A sheet is an HTML page, so it cannot be called {path}. End the name in .html, open the page in a browser, "
        "and print it or save it as a PDF there."
    ),
    "too_few_hands": "That needs {needed} different hands, and there are only {found}. Lower --hands or --versions.",
    # grade24
    "grade_usage": """Usage: grade24 [OPTIONS]
Grade a model at the game's jobs.

  --model          the model for all jobs (the game's settings)
  --judge_model    another model for judging
  --prodigy_model  another model for solving
  --jobs           some of dealing, judging, direct, tree, code (all but code)
  --hands          how many hands (30, or the whole file)
  --hands_file     a set of hands: plain lines, CSV, JSON lines or a JSON list
  --rows           a range of its rows, counted from 1: --rows 901-1000
  --out            write a JSON line for each trial here, and go on from it
  --parallel       requests to keep in flight (1)
  --seed           picks the hands and the expressions (24)
  --temperature    for all jobs, from 0 to 2 (the game's settings)
  --json           print JSON in place of the table

As in version 2: --base_url, --api_type, --think, --timeout, --investment, --prodigy_calls, --lang.
The status is 2 if a fault ends the run, or spoils most of it.""",
    "grading": "Grading",
    "card_models": "Models: deal {deal}, check {check}, solve {solve}",
    "card_sampling": "Sampling: {settings}",
    "card_sampling_of": "Sampling ({job}): {settings}",
    "card_dropped": "Not sent ({job}): {names}, which the server or its client does not take.",
    "card_within": "solved within {calls:call|calls}",
    "planning": "Planning",
    "a_temperature": "a number from 0 to 2",
    "card_about": "{hands} hands, seed {seed}, {prodigy_calls} calls a hand",
    "card_stopped": "{hands} hands, seed {seed}, {prodigy_calls} calls a hand (stopped early)",
    "not_graded": "Not every trial could be graded. The last fault: {fault}",
    "nothing_graded": "Nothing could be graded.",
    "grading_out_of_money": (
        "The --investment is used up. Raise it, or give --out FILE so that one run can go on from another."
    ),
    "grading_can_go_on": (
        "The --investment is used up. Run the command again, and it goes on from what is in the --out file."
    ),
    "mostly_lost": "Most trials were lost to errors or to the token cap, so these figures say little.",
    "rows_need_a_file": "--rows goes with --hands_file.",
    "a_range": "a range within 1-{count}",
    "no_hands": "{path} holds no hands: no line has 3 to 6 whole numbers, as in 3 3 8 8.",
    "bad_item": '{path}, item {number}: "{found}" {cause}',
    "bad_row": '{path}, line {number}: "{found}" {cause}',
    "no_hand": (
        "is not one hand: 3 to 6 numbers from 1 to 100. In a table, call their column cards, or their columns "
        "card1, card2 and so on. Begin a title with #."
    ),
    "unclear_count": (
        "is not four cards, so a number may be missing, or be a row number or a target. Give the target, as in = "
        "24, or call the columns cards and target."
    ),
    "unclear_number": (
        "has a number after its cards that may be a target. Give the columns names, such as cards and target."
    ),
    "blank_target": "has an empty target, which may or may not mean 24. Fill it in, or remove the targets.",
    "rows_or_columns": (
        "this table can be read by row or by column. Name its columns card1, card2 and so on, or write it with "
        'to_json(orient="records").'
    ),
    "is_a_total": "seems to be a total, and no hand. Delete that row.",
    "one_or_a_thousand": (
        "has a target whose point may be a decimal point, or may mark thousands. Write it without the point."
    ),
    "two_targets": "names two different targets.",
    "no_target": "has a target that is not a whole number from 0 to 10,000.",
    "other_answers": (
        "Most answers in {path} do not make 24, and it names no target. Add a column or key called target."
    ),
    "option_twice": "{flag} is given twice.",
    "dealing_skips": "The dealing job leaves out {count:hand|hands}: it is only for four cards up to 13, and 24.",
    "code_skips": "The code job leaves out {count:hand|hands}: the sandbox has time for four numbers at most.",
    "judging_skips": "The judging job leaves out {count:hand|hands} with no solution.",
    "bad_json": "this is not valid JSON.",
    "not_a_record": "this is not a record of grade24. Choose another --out file.",
    "records_newer": "{path} is from a newer version of grade24.",
    "records_in_use": "Another run of grade24 is writing to {path}. Wait for it to end, or choose another --out file.",
    "other_settings": "{path} was written with other {names}. Use the same settings, or another --out file.",
    # Model settings
    "model_job": "{job}: {model} at {url}, from {sources}",
    "job_deal": "Dealing",
    "job_check": "Checking",
    "job_solve": "Gauss",
    "in_file": "{path}, line {line}: {cause}",
    "file_unusable": "{path} cannot be used: {error}.",
    "no_such_file": "there is no such file or folder",
    "is_a_folder": "it is a folder",
    "no_permission": "permission is denied",
    "file_too_large": "{path} is larger than {most} MB.",
    "an_api_type": "one of {choices}. For a service with an OpenAI-compatible API, such as DeepSeek, use openai "
    "and its base_url",
    "no_address": "api_type {api_type} needs a base_url.",
    "needs_full_install": "api_type {api_type} needs all of MetaGPT. Run `poetry install`, then `poetry run "
    "play24-v2`; or `make play-v2-full`.",
    "set_a_model": (
        "A model is needed, but none is set. Name one under llm: in {home}, or in {project}, which is looked for in "
        "the folder that the program is run from."
    ),
    "copy_the_example": "A model is needed, but none is set. Copy {example} to {project}, and name your model there.",
    "bad_encoding": "this is not text. Save the file as UTF-8.",
    "bad_yaml": "this is not valid YAML. Check its quotes, brackets and indentation.",
    "no_section": "the settings must be indented under llm:, one name: value to a line.",
    "twice": "{name} is set twice. Remove one.",
    "bad_setting": "{name} takes {wanted}.",
    "some_text": "text",
    "one_word": "one word, with no spaces",
    "another_value": "another kind of value",
    "number_from_zero": "a number from 0 up",
    "an_address": "an address such as http://127.0.0.1:11434",
    "placeholder_key": "api_key is still the placeholder. Put your key there, or use api_type: ollama.",
    "model_name_for_model": "MetaGPT does not read model_name. Write model: in its place.",
    "no_model": "{path} sets api_type {api_type} but no model. Add model: to it.",
    "no_provider": "MetaGPT cannot set up api_type {api_type}: {error}",
    # Models at work
    "thinking": "{model} is thinking...",
    "by_rule": "{fault} The game goes on by rule.",
    "fault": "{fault}",
    "fault_unreachable": "{url} cannot be reached. Check your connection, your proxy and --base_url.",
    "fault_missing_math": "The model {model} is not installed. The two commands below download it (5 GB) and "
    "add it to Ollama.",
    "fault_unknown_model": "{url} does not offer {model} ({error}). Check the name of the model.",
    "fault_path": "What {url} sent is not a model's reply (HTTP 404: {error}). Check --base_url and api_type.",
    "fault_payment": "{url} asks for payment (HTTP {status}: {error}). Top up the account's balance.",
    "fault_forbidden": "{url} denies access (HTTP {status}: {error}). Check that it serves your region, and "
    "that your key may use {model}.",
    "fault_limit": "{url} limits your requests (HTTP {status}: {error}). Wait a while, or check the account's quota.",
    "fault_moved": "{url} has moved to {error} (HTTP {status}). Use that as the base_url.",
    "fault_proxy": (
        "{url} cannot be reached through the proxy in {variable}. Start the proxy, or put the server in NO_PROXY."
    ),
    "fault_proxy_form": "The proxy in {variable} cannot be used. Write it as http://host:port or socks5://host:port.",
    "fix_slow": "Raise --timeout: the model may be slow or still loading, and giving up stops that.",
    "fix_slow_thinker": (
        "A reasoning model may be thinking: try --think false. For one that is slow or still loading, raise --timeout."
    ),
    "fix_long": "Raise max_token in the settings.",
    "fix_long_thinker": "Raise max_token in the settings or, if the model is thinking, try --think false.",
    "thinks_anyway": "{model} thinks all the same: --think false does not work on this server.",
    "think_unsent": "--think does nothing with api_type {api_type}.",
    "cautious_price": (
        "The price of {model} is not known, so it is assumed to be ${input:g} for a million tokens in, and ${output:g} "
        "for a million out. To count its real price, name the model in {file} with its input_price and output_price."
    ),
    "vendor_proxy": (
        "The client for api_type {api_type} cannot use the proxy in {variable}, or NO_PROXY. Write it as "
        "http://host:port or socks5://host:port."
    ),
    "fix_ollama": "Check the server's log, or restart `ollama serve`.",
    "fix_hosted": "Check the service's status, or try again later.",
    "fix_proxy": (
        "That may be the proxy in {variable}. To go round it, put the server's own address in NO_PROXY; a range "
        "does not work there."
    ),
    "fix_ollama_key": "Run `ollama signin`, or check api_key or OLLAMA_API_KEY.",
    "fix_hosted_key": "Check api_key in the settings.",
    "fault_down": "No model server answers at {url}. Start it (for Ollama, `ollama serve`), or check --base_url.",
    "fault_missing": "The model {model} is not installed. Get it with `ollama pull {model}`.",
    "fault_loading": "The server at {url} is still loading {model}. Wait until it has.",
    "fault_key": "The server at {url} refused the key (HTTP {status}: {error}). {fix}",
    "fault_key_held_back": (
        "{url} wants a key (HTTP {status}: {error}). The one in {source} is for another server, so it was not sent. "
        "Put this server's base_url and its api_key into {file}."
    ),
    "fault_http": "{model} failed with HTTP {status} ({error}). {fix}",
    "fault_error": "{model} stopped with an error ({error}). {fix}",
    "fault_empty": "The reply of {model} was empty. {fix}",
    "fault_cut": "The reply of {model} was cut off. {fix}",
    "fault_timeout": "{model} did not answer within {seconds:g} s. {fix}",
    "fault_endless": "The reply of {model} was too long to be an answer. Try another model.",
    "fault_token_cap": "The reply of {model} was cut off at {tokens} tokens. {fix}",
    "fault_garbled": (
        "What {url} sent is not a model's reply ({error}). If that goes on, check --base_url and api_type."
    ),
    "fault_budget": "The --investment is used up, so {model} is not asked.",
    "recovered": "{model} is answering again.",
    "stand_in": "Until then {model} does its job.",
    "no_usable_deal": "{model} gave no usable hand in {tries} tries, so I deal from the deck. Try another --model.",
    "missed_level": "The hand from {model} was not {level}, so I deal another from the deck.",
    "easy": "easy",
    "medium": "medium",
    "hard": "hard",
    "solvable": "solvable",
    "no_verdict": "{model} gave no clear verdict, so I check by rule. Try another --judge_model.",
    "overruled": "{model} calls this {opinion}, but exact arithmetic gives {value}. The exact verdict stands.",
    "trusted": "{model} calls this {opinion}, but exact arithmetic gives {value}. --trust_model lets it stand.",
    "opinion_right": "right",
    "opinion_wrong": "wrong",
    "model_refuses": "{model} says that it does not make {target}",
    "model_deals": "Deals from a model: {count} of {total}.",
    "model_verdicts": "Verdicts from a model: {count}, of which {right} right.",
    "proposal": "{model} has something for Peter to check, after {calls:call|calls} of {budget}.",
    "proposal_refused": "No, Gauss, not {expression}: {why}.",
    "claim_refused": "No, Gauss: {why}.",
    "proposal_right": "Gauss's model found it: {expression} = {target}.",
    "searching": "{model} chooses the steps, and I work them out:",
    "branch": "{step}, leaving {numbers}",
    "indented": "{indent}{words}",
    "calls_spent": "{model} found no answer in {calls:call|calls}, {then}.",
    "model_failed": "{model} could not answer, {then}.",
    "use_solver": "so I use the solver",
    "sit_out": "so I sit this hand out",
    "branch_dead": "{step}, leaving {numbers}: a dead end",
    "branch_given_up": "a dead end so far, backing up from {numbers}",
    "branch_again": "back to {numbers}",
    "program": "{model} wrote this solver:",
    "no_program": "The reply of {model} held no function solve.",
    "test_passed": "Passed: {cards} gives {answer}",
    "test_failed": "Failed: for the cards {cards} and the target {target}, {why}",
    "program_returned": "it returned {answer}, but {why}",
    "program_error": "it stopped with {error}. {advice}",
    "program_error_at": "it stopped with {error}, at line {number}: `{line}`. {advice}",
    "advice_yield": "Collect the values in a list and return that.",
    "advice_del": "Use pop(), or build a new list.",
    "advice_classes": "Use plain functions and the built-in exceptions.",
    "advice_imports": "Do without it: only the common parts of the modules named above are there.",
    "advice_sorting": "Sort with key=float.",
    "advice_zero": "Skip a division whose divisor is 0.",
    "advice_search": "Combine two numbers at a time, so that the list shrinks, and return at the first solution.",
    "advice_no_files": "Use only the arguments of solve.",
    "advice_name": "Define or import that name before it is used.",
    "advice_line": "Rewrite that line, or what gives it its values.",
    "program_wrong_type": "it returned a value of type {kind}, not a string or None",
    "program_too_long": "the program was longer than {most} characters",
}
