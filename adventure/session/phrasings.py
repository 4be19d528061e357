"""Other ways to say things, and answers to things that no world is expected to do. `idioms.py` applies these.

Patterns are as in a command. Each capital word takes any words, but for DIRECTION; and HERE, which must name
the player's room; and LOOSE, which must not be carried.
"""

#: What each is taken to mean. Several meanings, parted by `;`, are tried in turn.
MEANINGS = {
    # Politeness, and thinking aloud.
    "i want|need|try to REST; i would|should like to REST; i'd like to REST; try to|and REST": "REST",
    "can|could|may|shall i|you|we REST; let's|lets|just|now|quickly|carefully|gently|slowly|quietly REST": "REST",
    "i REST; how do|can i REST": "REST",
    "REST aloud|again|now|here|first|too|quickly|carefully|closely|gently|slowly|quietly|hard|back": "REST",
    "REST some more; REST one more time": "REST",
    # About the game.
    "what now|next; what do|should|can i do [now|next]; stuck|clue|walkthrough|solution|spoiler": "hint",
    "i'm|im stuck|lost; i am stuck|lost; ask for [a] help|hint; give me a hint|clue": "hint",
    "commands|verbs": "help commands",
    "rules|instructions|goal|quest|quests|objective; how to play": "help rules",
    "config|color|colour|prompt|history|autoexit|settings|options|keys": "help keys",
    "what am i carrying|holding; what do i have; check|show|list|open|view [my] inventory|pockets|inv": "inventory",
    "where can i go; ex|ways|directions; list|show [the] exits": "exits",
    "sc|stat|time|turns|health|points; check|show [my] score": "score",
    "hp|hitpoints": "health",
    "count|check [my] money|cash|gold|coins|purse|wallet; money|cash|gold|wealth|balance|worth": "status",
    "show|view|check|open|read|x [the] map; m": "map",
    "quit|exit|end|leave [the] game|now": "quit",
    "load [the|my] [game|save]": "restore",
    "start over|again; new game; reset": "restart",
    "undo all|everything": "undo 10000",
    "superbrief|short": "brief",
    "unscript|noscript": "script off",
    "see|glance [around|room|here]; look here; what can i see; what is here": "look",
    "who am i; diagnose": "examine me",
    "who|what is|are THING; whois|what's|who's THING": "examine THING; ask about THING",
    "remember|recall|locate THING; look|search for THING; think about|of THING; where's THING": "find THING",
    "where THING": "find THING",
    "wait for|until WORDS; stay|pause": "wait",
    # Getting about.
    "get|climb|step|walk|crawl out; exit|leave|quit HERE; get|climb|step|go out of HERE": "leave",
    "go|walk|run|head|drive|travel|visit [to|towards] PLACE": "go to PLACE",
    "row|sail|swim|ride|climb|paddle|steer|make|head [back] for|to|towards PLACE": "go to PLACE",
    "approach PLACE; jump|crawl|dive to|in|into|through|under PLACE; go under|behind PLACE": "enter PLACE",
    "row|sail|drive|ride|swim|slide|jump|paddle|fly|travel|turn|face DIRECTION": "go DIRECTION",
    "flee|retreat; turn around|round|back": "go back",
    "ascend|upstairs": "up",
    "descend|downstairs": "down",
    "jump|leap|hop|dive off|from|over|on|onto|across THING; jump THING": "jump",
    "stand|ride on|in THING; ride THING": "sit on THING",
    # Talking.
    "hello|hi|hey|greetings|topics|t; good morning|afternoon|evening|day; talk|speak|chat": "say hello",
    "hey|hi|topics|question CREATURE; wave|say goodbye|bye to CREATURE": "talk to CREATURE",
    "hail|address|interrogate|interview|comfort|console|reassure|calm|soothe|cheer|encourage [up|down] CREATURE": (
        "talk to CREATURE"
    ),
    "persuade|convince|bribe|beg|warn|accuse|confront|challenge|scold|insult|praise|help|pay|hire CREATURE": (
        "talk to CREATURE"
    ),
    "haggle|bargain|argue|plead|reason|trade|negotiate|flirt with CREATURE; call|shout|yell|signal to|at CREATURE": (
        "talk to CREATURE"
    ),
    "a|t|about|tell [about] TOPIC; ask for TOPIC; talk about TOPIC": "ask about TOPIC",
    "yell|scream|call|utter|recite|exclaim WORDS": "say WORDS",
    "reply WORDS": "say WORDS",
    "send|order|push|shoo|lead|march|take|bring|escort|chase CREATURE to|into|down|up|through PLACE": (
        "CREATURE , go to PLACE"
    ),
    "shoo|dismiss CREATURE": "CREATURE , leave",
    # Handling things.
    "ex|exam|consider|con|watch|observe|see|count|admire|browse|skim|peruse THING": "examine THING",
    "look at|in THING through|with TOOL; read THING in TOOL; look out [of] THING": "examine THING",
    "look up TOPIC in THING; consult THING about|on TOPIC; consult THING; look TOPIC up in THING": "examine THING",
    "reach|feel|dig in|into|inside|under|behind THING; explore|loot THING": "search THING",
    "equip|steal|nick|pinch|fetch|catch|pluck|gather|pocket|buy|order THING": "take THING",
    "wield|brandish|ready LOOSE": "take LOOSE",
    "take|get|lift THING away|down": "take THING",
    "throw|toss away THING; throw|toss THING away; put|throw THING outside|aside": "drop THING",
    "let go of THING; release THING": "drop THING",
    "plant|hide|stick|slip|stuff|store|plug|slide|push THING in|into|through|inside HOLDER": "put THING in HOLDER",
    "put|hide|slide|place|lay THING under|behind|across|over|against|by|beside HOLDER": "put THING on HOLDER",
    "return|pass|pay|deliver|present THING to CREATURE": "give THING to CREATURE",
    "clean|tidy|sweep|mop|scrub [up] HERE": "clean",
    "dirty|soil|mess [up] HERE": "dirty",
    "undress": "take off all",
    "dress; get dressed": "wear all",
    "chew|munch|devour|consume|nibble|try THING": "eat THING",
    "tear|rip|stab|shoot|destroy|crush|bash|slap|whack|hurt THING; break THING in|into PIECES": "attack THING",
    "k|arrest|seize|capture|apprehend|subdue|wrestle|tackle|threaten|murder|slay THING": "attack THING",
    "wrench|free|extract|retrieve|collect|pull|tug|yank|draw THING from|out [of] PLACE": "pull THING",
    "stab|shoot|bash|whack THING with TOOL": "attack THING with TOOL",
    "haul|tow|reel [in|on] THING; pull in|down|up|out THING; pull THING down|up|out|in; lower THING": "pull THING",
    "click|prod|poke|nudge|roll|tilt|ring [on] THING; push|press down|up|in THING": "push THING",
    "push|press|move|roll|slide|drag|walk THING DIRECTION": "push THING",
    "brush|scratch|sweep|mop|tidy|shine|scrape|scour|sand|rinse|dry|buff|swab [off|away|down|up] THING": "rub THING",
    "wipe|clean|rub|scrub|wash|clear off|away|down|up|out THING; wipe|clean|rub|scrub|scrape THING off|away|down": (
        "rub THING"
    ),
    "scrape|scour|sand|brush|sweep|mop THING with TOOL": "rub THING with TOOL",
    "draw|part|unroll|uncork|unscrew|unbar|unzip|unseal [back|aside] THING; pull|push THING aside|back": ("open THING"),
    "sever|snip|saw|hack|slash|trim|prune [through|down|off] THING": "cut THING",
    "adjust|operate|trigger|toggle|test|tune|crank [up] THING": "use THING",
    "investigate|scrutinize|scrutinise|survey|decipher|identify|appraise|evaluate THING; stare|gaze|glance at THING": (
        "examine THING"
    ),
    "bang|pound|thump|beat|hammer on|at THING": "knock on THING",
    "refill|refuel|top [up] THING": "fill THING",
    "wind|crank|flip THING; turn THING over|around|round|left|right; set|turn THING to SETTING": "turn THING",
    "start|boot|plug [in|up] THING": "turn on THING",
    "stop|unplug THING": "turn off THING",
    "cuddle|tickle THING": "touch THING",
    "pick|force|pry|prise|unbolt|unlatch [open] THING; pull|push|break THING open": "open THING",
    "play [on|with] THING; work THING": "use THING",
    "point|aim|wave|shine THING at|to|towards|on TARGET": "show THING to TARGET",
}

#: What is said to each. A THING must be in view.
REPLIES = {
    "fold|unfold|blow|bend|squeeze|cover|untie|oil|water|milk|empty|swing|unwrap|flush [up|on] THING": (
        "You can see no use in doing that to {THING}."
    ),
    "cover THING with WORDS; empty|pour THING in|into|on|onto|over WORDS; pour [out] THING": (
        "You can see no use in doing that with {THING}."
    ),
    "exit|dismount THING; get|climb|step out|off|down [of|from] THING": "You are not in or on {THING}.",
    "wield|brandish|ready THING": "You have {THING} ready.",
    "point|gesture at|to THING": "You point at {THING}. Nobody is any the wiser.",
    "sell|trade|swap|exchange THING; sell|trade|swap|exchange THING to|with|for WORDS": "Nobody wants {THING}.",
    "write|carve|paint|sign [on] WORDS; draw on|a|an WORDS; write|draw|paint": (
        "You would rather not leave your mark here."
    ),
    "point|gesture DIRECTION": "You point. Nobody is any the wiser.",
    "pray [to] WORDS; pray|meditate": "You feel a little calmer.",
    "recall|home": "There is no such magic here. 'go to' and a room's name walks you to one that you know.",
    "weather": "Whatever there is to know of that, 'look' will tell you.",
    "notify [on|off]": "Changes of score are always told.",
    "amusing": "This world keeps no list of things to try.",
    "everyone|everybody|all : WORDS": "Give orders to one at a time.",
    "goodbye|bye|farewell": "To leave the game, type 'quit'.",
    "sorry|apologise|apologize [to] WORDS; sorry|apologise|apologize": "No harm done.",
    "thank|thanks [you] WORDS; thank you; thanks": "Your manners do you credit.",
    "search around|room|here|area; search the room|area": "Nothing turns up at a glance. Try searching one thing.",
    "hide": "There is no need to hide.",
    "scream|yell|shout": "You raise your voice. Nothing comes of it.",
    "swear|curse|damn": "That relieves your feelings.",
}

#: Each is an emote by itself, and may be done `at` or `to` a creature.
SOCIALS = "smile|grin|nod|bow|laugh|chuckle|shrug|sigh|frown|wink|cry|dance|clap|cheer|yawn|cough|blush|salute|stretch"
#: Nouns that are there in any place, or on any person.
EVERYWHERE = frozenset(
    "floor ground ceiling wall air sky sun dust dirt light shadow corner exit way path "  # noqa: SIM905
    "hand foot feet head face hair clothes clothing shoe pocket body".split()
)
