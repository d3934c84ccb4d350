BEGIN TRANSACTION;
CREATE TABLE admin_sessions (
	id TEXT NOT NULL, 
	started_at DOUBLE NOT NULL, 
	confirmed_at DOUBLE, 
	CONSTRAINT pk_admin_sessions PRIMARY KEY (id)
);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0004');
CREATE TABLE designs (
	id TEXT NOT NULL, 
	content JSON NOT NULL, 
	created_at DOUBLE NOT NULL, 
	CONSTRAINT pk_designs PRIMARY KEY (id)
);
INSERT INTO "designs" VALUES('dc9a07982','{"title": "Word association quiz", "researcher": {"name": "The study team", "email": "lab@example.org", "institution": "Example University"}, "ethics": {"board": "", "protocol": "", "contact": ""}, "recruiter": "link", "refill": false, "trials": 4, "time_limit_s": 30, "example": {"cue": "lighthouse", "choices": ["cliff", "ship"]}, "pay": {"currency": "USD", "base": "1.20", "bonus": "0.01", "minutes": 8}, "eligibility": {"min_age": 18, "countries": ["US"], "first_languages": ["English"]}, "conditions": [{"name": "no_hint", "hint": "", "measure_intent": false, "blocks": [{"name": "learn", "trials": 2, "word_list": "", "time_limit_s": 30, "deadline": "soft", "reward": {"strong": 0.0, "weak": 1.0}, "feedback": true, "measure_intent": false, "hint": "", "text": ""}, {"name": "test", "trials": 2, "word_list": "", "time_limit_s": 2.5, "deadline": "hard", "reward": {"strong": 0.0, "weak": 1.0}, "feedback": false, "measure_intent": false, "hint": "", "text": ""}]}, {"name": "weak_hint", "hint": "One rule holds for the whole quiz. The answer you *feel* like choosing first is likely either **always** right or **never** right. Weigh that before you make your final choice.", "measure_intent": false, "blocks": [{"name": "learn", "trials": 2, "word_list": "", "time_limit_s": 30, "deadline": "soft", "reward": {"strong": 0.0, "weak": 1.0}, "feedback": true, "measure_intent": false, "hint": "One rule holds for the whole quiz. The answer you *feel* like choosing first is likely either **always** right or **never** right. Weigh that before you make your final choice.", "text": ""}, {"name": "test", "trials": 2, "word_list": "", "time_limit_s": 2.5, "deadline": "hard", "reward": {"strong": 0.0, "weak": 1.0}, "feedback": false, "measure_intent": false, "hint": "One rule holds for the whole quiz. The answer you *feel* like choosing first is likely either **always** right or **never** right. Weigh that before you make your final choice.", "text": ""}]}, {"name": "strong_hint", "hint": "One rule holds for the whole quiz. The answer you *feel* like choosing first is likely **never** right. Weigh that before you make your final choice.", "measure_intent": false, "blocks": [{"name": "learn", "trials": 2, "word_list": "", "time_limit_s": 30, "deadline": "soft", "reward": {"strong": 0.0, "weak": 1.0}, "feedback": true, "measure_intent": false, "hint": "One rule holds for the whole quiz. The answer you *feel* like choosing first is likely **never** right. Weigh that before you make your final choice.", "text": ""}, {"name": "test", "trials": 2, "word_list": "", "time_limit_s": 2.5, "deadline": "hard", "reward": {"strong": 0.0, "weak": 1.0}, "feedback": false, "measure_intent": false, "hint": "One rule holds for the whole quiz. The answer you *feel* like choosing first is likely **never** right. Weigh that before you make your final choice.", "text": ""}]}], "triplets": [{"cue": "accelerate", "strong": "speed", "weak": "gas", "strong_strength": 0.386, "weak_strength": 0.029}, {"cue": "adjective", "strong": "noun", "weak": "English", "strong_strength": 0.333, "weak_strength": 0.043}, {"cue": "bandage", "strong": "cut", "weak": "hurt", "strong_strength": 0.331, "weak_strength": 0.071}, {"cue": "bell", "strong": "ring", "weak": "school", "strong_strength": 0.399, "weak_strength": 0.041}, {"cue": "chair", "strong": "table", "weak": "sofa", "strong_strength": 0.314, "weak_strength": 0.077}, {"cue": "cow", "strong": "milk", "weak": "pasture", "strong_strength": 0.352, "weak_strength": 0.042}, {"cue": "dart", "strong": "board", "weak": "throw", "strong_strength": 0.358, "weak_strength": 0.081}, {"cue": "dig", "strong": "shovel", "weak": "grave", "strong_strength": 0.32, "weak_strength": 0.031}, {"cue": "enrage", "strong": "mad", "weak": "temper", "strong_strength": 0.304, "weak_strength": 0.014}, {"cue": "extinct", "strong": "dinosaur", "weak": "animal", "strong_strength": 0.32, "weak_strength": 0.033}, {"cue": "frost", "strong": "cold", "weak": "jack", "strong_strength": 0.37, "weak_strength": 0.036}, {"cue": "fur", "strong": "coat", "weak": "warm", "strong_strength": 0.324, "weak_strength": 0.047}, {"cue": "gain", "strong": "weight", "weak": "acquire", "strong_strength": 0.26, "weak_strength": 0.016}, {"cue": "glue", "strong": "sticky", "weak": "paper", "strong_strength": 0.371, "weak_strength": 0.053}, {"cue": "hand", "strong": "finger", "weak": "glove", "strong_strength": 0.358, "weak_strength": 0.048}, {"cue": "hoop", "strong": "hula", "weak": "earring", "strong_strength": 0.392, "weak_strength": 0.039}, {"cue": "imagine", "strong": "dream", "weak": "fantasy", "strong_strength": 0.336, "weak_strength": 0.075}, {"cue": "injection", "strong": "needle", "weak": "drug", "strong_strength": 0.331, "weak_strength": 0.047}, {"cue": "jazz", "strong": "music", "weak": "blues", "strong_strength": 0.367, "weak_strength": 0.048}, {"cue": "juggler", "strong": "circus", "weak": "act", "strong_strength": 0.362, "weak_strength": 0.039}, {"cue": "keyboard", "strong": "piano", "weak": "play", "strong_strength": 0.355, "weak_strength": 0.033}, {"cue": "knife", "strong": "fork", "weak": "spoon", "strong_strength": 0.327, "weak_strength": 0.051}, {"cue": "lobby", "strong": "hotel", "weak": "lounge", "strong_strength": 0.345, "weak_strength": 0.034}, {"cue": "lung", "strong": "breathe", "weak": "smoke", "strong_strength": 0.362, "weak_strength": 0.057}, {"cue": "mansion", "strong": "house", "weak": "huge", "strong_strength": 0.326, "weak_strength": 0.036}, {"cue": "mortgage", "strong": "house", "weak": "bill", "strong_strength": 0.349, "weak_strength": 0.024}, {"cue": "noise", "strong": "loud", "weak": "ear", "strong_strength": 0.34, "weak_strength": 0.058}, {"cue": "nucleus", "strong": "atom", "weak": "science", "strong_strength": 0.316, "weak_strength": 0.053}, {"cue": "orchestra", "strong": "music", "weak": "conductor", "strong_strength": 0.309, "weak_strength": 0.052}, {"cue": "outcome", "strong": "end", "weak": "future", "strong_strength": 0.31, "weak_strength": 0.021}, {"cue": "peer", "strong": "friend", "weak": "group", "strong_strength": 0.325, "weak_strength": 0.039}, {"cue": "picture", "strong": "frame", "weak": "camera", "strong_strength": 0.316, "weak_strength": 0.051}, {"cue": "quantity", "strong": "amount", "weak": "many", "strong_strength": 0.379, "weak_strength": 0.043}, {"cue": "ray", "strong": "sun", "weak": "beam", "strong_strength": 0.362, "weak_strength": 0.047}, {"cue": "roof", "strong": "house", "weak": "tar", "strong_strength": 0.307, "weak_strength": 0.024}, {"cue": "sailing", "strong": "boat", "weak": "swim", "strong_strength": 0.359, "weak_strength": 0.021}, {"cue": "scheme", "strong": "plan", "weak": "sneaky", "strong_strength": 0.392, "weak_strength": 0.028}, {"cue": "scold", "strong": "yell", "weak": "anger", "strong_strength": 0.32, "weak_strength": 0.02}, {"cue": "task", "strong": "job", "weak": "duty", "strong_strength": 0.37, "weak_strength": 0.055}, {"cue": "thief", "strong": "steal", "weak": "crook", "strong_strength": 0.388, "weak_strength": 0.091}, {"cue": "universe", "strong": "world", "weak": "everything", "strong_strength": 0.385, "weak_strength": 0.014}, {"cue": "used", "strong": "old", "weak": "worn", "strong_strength": 0.358, "weak_strength": 0.061}, {"cue": "virus", "strong": "sick", "weak": "germ", "strong_strength": 0.351, "weak_strength": 0.026}, {"cue": "visitor", "strong": "guest", "weak": "relative", "strong_strength": 0.365, "weak_strength": 0.061}, {"cue": "weird", "strong": "strange", "weak": "normal", "strong_strength": 0.312, "weak_strength": 0.049}, {"cue": "wrist", "strong": "watch", "weak": "bracelet", "strong_strength": 0.345, "weak_strength": 0.061}, {"cue": "year", "strong": "month", "weak": "annual", "strong_strength": 0.321, "weak_strength": 0.045}, {"cue": "yummy", "strong": "good", "weak": "sweet", "strong_strength": 0.34, "weak_strength": 0.02}, {"cue": "zero", "strong": "none", "weak": "number", "strong_strength": 0.338, "weak_strength": 0.065}, {"cue": "zucchini", "strong": "vegetable", "weak": "broccoli", "strong_strength": 0.331, "weak_strength": 0.034}], "texts": {"consent": "The study team of Example University invites you to take part in a study of how people learn to make decisions.\n\n## What you will do\n\nYou will answer 4 short questions about words, describe how you chose, answer some further questions, and tell us a little about yourself. It takes about 8 minutes. We know of no risks beyond those of everyday computer use.\n\nEach question has a time limit of 2.5\u201330 seconds, depending on the part or version of the quiz. A question may end when its time runs out. You may not be told the result of each answer.\n\n## What you will be paid\n\nYou receive **$1.20** for reaching the end of the quiz, even if you miss some questions. Each correct answer given within the time limit earns a bonus of **$0.01**, up to $0.04.\n\n## Taking part is voluntary\n\nYou can stop at any time, without giving a reason: choose \u201cStop the study\u201d at the top of any page. You can then have your answers kept or erased. Either way, you keep the bonus you have earned.\n\n## Your data\n\nWe record:\n\n- your answers and your description of how you chose;\n- your age, gender, country of residence and first language;\n- your answers to further questions: the instructions, \u201cI decide quickly.\u201d and \u201cHow are you today?\u201d;\n- when you take part, and how long each answer takes;\n- signs of data quality: whether you leave the tab or reopen the study, type or paste your text, or use an automated browser, and whether your times fit our clock;\n- the participant ID in your link, only to recognise your participation and to pay you.\n\nWe do not record your name or IP address, and we set no cookies. Answers may be published without that ID, so that others can check our work.\n\nWe keep your data with no set end date, unless you ask us to erase them.\n\n## Questions\n\nWrite to The study team at lab@example.org.", "instructions": "There are 4 questions. This is how you answer them for now, and you will be told if that changes.\n\n1. **You see one word.** Notice the first word that it brings to mind. Only then press *Reveal*.\n2. **Two choices appear.** A hidden rule makes one of them correct. The questions and the choices come in random order.\n4. **Choose within 30 seconds** of seeing the first word. A correct answer in time earns a bonus of $0.01. A late answer earns none. For now, you will see whether your answer was right.\n\nYour goal is to **find a strategy that gets as many right as you can**. Please do the whole quiz in one sitting, without breaks.", "instructions_with_intent": "There are 4 questions. This is how you answer them for now, and you will be told if that changes.\n\n1. **You see one word.** Notice the first word that it brings to mind. Only then press *Reveal*.\n2. **Two choices appear.** A hidden rule makes one of them correct. The questions and the choices come in random order.\n3. **Mark the word you feel like choosing.** This mark is not scored, and you cannot change it. Then make your final choice, which can be either word.\n4. **Choose within 30 seconds** of seeing the first word. A correct answer in time earns a bonus of $0.01. A late answer earns none. For now, you will see whether your answer was right.\n\nYour goal is to **find a strategy that gets as many right as you can**. Please do the whole quiz in one sitting, without breaks.", "instructions_for_no_hint-test": "There are 4 questions. This is how you answer them for now, and you will be told if that changes.\n\n1. **You see one word.** Notice the first word that it brings to mind. Only then press *Reveal*.\n2. **Two choices appear.** A hidden rule makes one of them correct. The questions and the choices come in random order.\n4. **Choose within 2.5 seconds** of seeing the first word. A correct answer in time earns a bonus of $0.01. When the time is up, the question ends without an answer. For now, you will not see whether your answer was right.\n\nYour goal is to **find a strategy that gets as many right as you can**. Please do the whole quiz in one sitting, without breaks.", "instructions_for_weak_hint-test": "There are 4 questions. This is how you answer them for now, and you will be told if that changes.\n\n1. **You see one word.** Notice the first word that it brings to mind. Only then press *Reveal*.\n2. **Two choices appear.** A hidden rule makes one of them correct. The questions and the choices come in random order.\n4. **Choose within 2.5 seconds** of seeing the first word. A correct answer in time earns a bonus of $0.01. When the time is up, the question ends without an answer. For now, you will not see whether your answer was right.\n\nYour goal is to **find a strategy that gets as many right as you can**. Please do the whole quiz in one sitting, without breaks.", "instructions_for_strong_hint-test": "There are 4 questions. This is how you answer them for now, and you will be told if that changes.\n\n1. **You see one word.** Notice the first word that it brings to mind. Only then press *Reveal*.\n2. **Two choices appear.** A hidden rule makes one of them correct. The questions and the choices come in random order.\n4. **Choose within 2.5 seconds** of seeing the first word. A correct answer in time earns a bonus of $0.01. When the time is up, the question ends without an answer. For now, you will not see whether your answer was right.\n\nYour goal is to **find a strategy that gets as many right as you can**. Please do the whole quiz in one sitting, without breaks.", "debrief": "## What this study was about\n\nIn each question, one choice was a word that many people think of first, and the other was a word that few people think of. The less common word was always the correct one. The quiz was built so that your first impulse would usually be the worse choice. A low score says nothing about your abilities.\n\nWe want to know whether people can notice their own first impulse and use it as information, even when that means going against it. We also want to know how they choose without feedback. We are interested in how time pressure changes their choices. People were assigned by chance to one of 3 versions of the quiz, and not all of them saw the same hints.\n\nPlease do not share the rule, because others may still take part. If you have questions, or want your answers erased later, write to The study team (Example University) at lab@example.org."}, "demographics": ["age", "gender", "country", "first_language"], "questions": [{"name": "rule_check", "when": "before", "kind": "choice", "text": "What do you press first?", "topic": "the instructions", "options": ["Reveal", "Continue"], "reversed": false, "min": null, "max": null, "whole": false, "answer": "Reveal", "attempts": 2, "score": null, "required": true, "private": false}, {"name": "hasty", "when": "before", "kind": "scale", "text": "I decide quickly.", "topic": "", "options": ["never", "", "always"], "reversed": true, "min": null, "max": null, "whole": false, "answer": null, "attempts": 1, "score": "patience", "required": false, "private": false}, {"name": "mood", "when": "before", "kind": "text", "text": "How are you today?", "topic": "", "options": [], "reversed": false, "min": null, "max": null, "whole": false, "answer": null, "attempts": 1, "score": null, "required": false, "private": true}], "phrases": {"quiz.get_ready": "Ready?"}}',1.79892156604379105573e+09);
CREATE TABLE ledger (
	id TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	participant TEXT, 
	cents INTEGER NOT NULL, 
	note TEXT NOT NULL, 
	at DOUBLE NOT NULL, decision TEXT DEFAULT '' NOT NULL, position INTEGER DEFAULT '0' NOT NULL, label TEXT DEFAULT '' NOT NULL, 
	CONSTRAINT pk_ledger PRIMARY KEY (id)
);
INSERT INTO "ledger" VALUES('01ddd992a6000000','plan',NULL,0,'',1.7989215660546073914e+09,'01ddd992a6',1,'# The analysis plan. The report obeys it, and lists whatever departs from it.
# Settle it before the first participant: each version is stored with its time.

registration = ""   # the address of the registration. Without one, the report says "planned", not "preregistered"
alpha = 0.05

# People to analyse in each condition. The study''s target is this number times the conditions.
# They give each hypothesis below at least 80% power to find its smallest effect, and to rule it out.
# Saving on the dashboard works that out again, as does `analysis power --plan`.
per_group = 55

# Scores, scales or numbers from your own questions, on which the effect of the condition may depend.
# moderators = ["reflection"]

[exclude]
# Whoever did not finish or is not eligible is always left out. Flags can be wrong, so none excludes by default.
# Choose from flag_fast, flag_same_side, flag_tab_switch, flag_pasted, flag_automated, flag_clock,
# flag_untyped and flag_debriefed.
flags = []
# max_late_trials = 10   # leave out whoever answered more trials than this after the time limit
# Each rule on your own questions says who is left OUT.
# failed = ["understood"]             # whoever did not get this question right by their last attempt
# answers = { seen_before = ["yes"] } # whoever gave one of these answers
# below = { reflection = 1 }          # whoever has a lower score or number; there is also `above`

# Any number of hypotheses. They are adjusted for one another, so each one more costs power.
# test: such as regret:A-B, accuracy:A-B or rt:A-B for conditions A and B, or chance:A. Add @NAME for a block.
# direction, of A minus B: "positive" or "negative" (one-sided), or "either".
# smallest_d: the smallest effect that would matter, as Cohen''s d.
# The effects that Forney (2018) published get their verdicts in any case. That study also had 55 in each
# condition. A stricter replication takes two and a half times as many: 140, enough for a d of 0.3.
[[hypotheses]]
name = "H1"
claim = "A strong hint lowers regret."
test = "regret:no_hint-strong_hint"
direction = "positive"
smallest_d = 0.5
');
INSERT INTO "ledger" VALUES('cfef6e244b000000','listing','p04e235001769',2,'',1.79892156618078637121e+09,'cfef6e244b',2,'0758ea55f5b2604c');
INSERT INTO "ledger" VALUES('cfef6e244b000001','listing','p338af6a871ce',4,'',1.79892156618078637121e+09,'cfef6e244b',2,'0758ea55f5b2604c');
INSERT INTO "ledger" VALUES('67b8a023dad6p04e235001769-2','payment','p04e235001769',2,'',1.79892156621720576293e+09,'231d7150b5',3,'0758ea55f5b2604c');
INSERT INTO "ledger" VALUES('67b8a023dad6p338af6a871ce-4','payment','p338af6a871ce',4,'',1.79892156621720576293e+09,'231d7150b5',3,'0758ea55f5b2604c');
INSERT INTO "ledger" VALUES('81cd5900e7000000','correction','p338af6a871ce',25,'A simulated slip',1.79892156626461076733e+09,'81cd5900e7',4,'');
INSERT INTO "ledger" VALUES('b9fcc139ef000000','exclusion','p338af6a871ce',0,'Simulated.',1.79892156629214715951e+09,'b9fcc139ef',5,'failed check');
INSERT INTO "ledger" VALUES('7dcf952489000000','erasure','pcdffe56e592a',0,'',1.79892156632173347468e+09,'7dcf952489',6,'erased');
INSERT INTO "ledger" VALUES('9941617423000000','export',NULL,0,'',1798921566.39824,'9941617423',7,'');
CREATE TABLE "participants" (
	id TEXT NOT NULL, 
	token TEXT NOT NULL, 
	recruiter_id TEXT, 
	visit TEXT, 
	design TEXT NOT NULL, 
	condition TEXT NOT NULL, 
	preview BOOLEAN NOT NULL, 
	step TEXT NOT NULL, 
	outcome TEXT, 
	erased BOOLEAN NOT NULL, 
	started_at DOUBLE NOT NULL, 
	seen_at DOUBLE NOT NULL, 
	ended_at DOUBLE, 
	triplets JSON NOT NULL, 
	weak_first TEXT NOT NULL, 
	results TEXT NOT NULL, 
	earned_cents INTEGER NOT NULL, 
	interrupted BOOLEAN NOT NULL, 
	intent TEXT, 
	intent_rt_ms DOUBLE, 
	fast_answers INTEGER NOT NULL, 
	first_side_answers INTEGER NOT NULL, 
	switched_tab BOOLEAN NOT NULL, 
	pasted BOOLEAN NOT NULL, 
	automated BOOLEAN NOT NULL, 
	strategy_text TEXT, 
	link_token TEXT NOT NULL, 
	id_key TEXT, 
	ruling TEXT, 
	cue_at DOUBLE, 
	dealt_at DOUBLE, 
	withheld BOOLEAN DEFAULT 0 NOT NULL, 
	untyped BOOLEAN DEFAULT 0 NOT NULL, 
	spent_ms DOUBLE DEFAULT '0' NOT NULL, 
	overclaimed_ms DOUBLE DEFAULT '0' NOT NULL, 
	luck TEXT DEFAULT ('') NOT NULL, 
	block_begun BOOLEAN DEFAULT 0 NOT NULL, 
	answers JSON DEFAULT '{}' NOT NULL, 
	CONSTRAINT pk_participants PRIMARY KEY (id), 
	CONSTRAINT uq_participants_token UNIQUE (token), 
	CONSTRAINT fk_participants_design FOREIGN KEY(design) REFERENCES designs (id), 
	CONSTRAINT uq_participants_link_token UNIQUE (link_token)
);
INSERT INTO "participants" VALUES('p04e235001769','6fSXgPlM8-hgSRqj5HvdRR5T','paid',NULL,'dc9a07982','no_hint',0,'finished',NULL,0,1.79892156610614466672e+09,1798921566.13345,1798921566.13345,'[3, 33, 46, 12]','0110','10-1',2,0,NULL,NULL,0,0,0,0,0,'I went against my gut','9785cc34f30dcf6f00e1c621','paid',NULL,NULL,1.79892156612573051455e+09,0,0,0.0,6.99311076545715332034e+03,'5b2bccbee71cadaf8dca13e6f183575f',0,'{"rule_check": ["Continue", "Reveal"], "hasty": [1], "mood": ["Simulated."], "age": [34], "gender": ["female"], "country": ["US"], "first_language": ["English"]}');
INSERT INTO "participants" VALUES('p338af6a871ce','I1csj7_6sZeXslp_RvkBb6Mm','corrected',NULL,'dc9a07982','weak_hint',0,'finished',NULL,0,1.79892156613733744619e+09,1.79892156615263271333e+09,1.79892156615263271333e+09,'[25, 0, 41, 38]','1001','1111',4,0,NULL,NULL,0,2,0,0,0,'I went against my gut','4026204fcf2fe4c3c54bf60b','corrected','failed check',NULL,1.7989215661487090587e+09,0,0,0.0,5.99603047561645507816e+03,'5b837a00faab26537df13031b0a3606b',0,'{"rule_check": ["Continue", "Reveal"], "hasty": [1], "mood": ["Simulated."], "age": [34], "gender": ["female"], "country": ["US"], "first_language": ["English"]}');
INSERT INTO "participants" VALUES('p9edf074cffa2','zbckFXbyosrAX22j1EXXwEjx','midway',NULL,'dc9a07982','strong_hint',0,'quiz','incomplete',0,1.79892156630174827576e+09,1.79892156631019783019e+09,NULL,'[16, 47, 26, 30]','1010','11',2,0,NULL,NULL,0,1,0,0,0,NULL,'6be2b62f2dacc068116536a6','midway',NULL,NULL,1.79892156631019783019e+09,0,0,0.0,2.99803836441040039064e+03,'9d528cd0c700ac284486874f5fd2662a',0,'{"rule_check": ["Continue", "Reveal"], "hasty": [1], "mood": ["Simulated."]}');
INSERT INTO "participants" VALUES('pcdffe56e592a','D9PK2Pu-akjEgaqeQt5k95DC','erased',NULL,'dc9a07982','weak_hint',0,'quiz','incomplete',1,1.79892156631237125396e+09,1.79892156631859612462e+09,1.79892156632173347468e+09,'[0, 6, 23, 37]','1001','',1,0,NULL,NULL,0,0,0,0,0,NULL,'4d14b175a4d2db878cb1cbc6','erased','erased',NULL,NULL,0,0,0.0,0.0,'8428c95f0221d456283b5234bf995987',1,'{}');
CREATE TABLE study (
	id TEXT NOT NULL, 
	database_id TEXT NOT NULL, 
	design TEXT NOT NULL, 
	recruitment JSON NOT NULL, 
	consented JSON NOT NULL, 
	closed BOOLEAN NOT NULL, 
	secret_key TEXT NOT NULL, 
	password_hash TEXT NOT NULL, setup_token TEXT, checked_at DOUBLE, 
	CONSTRAINT pk_study PRIMARY KEY (id), 
	CONSTRAINT fk_study_design FOREIGN KEY(design) REFERENCES designs (id)
);
INSERT INTO "study" VALUES('40a210a92e3c658e','797432b324d27029','dc9a07982','{"recruiter": "link", "completion_code": "", "declined_code": "", "id_parameter": "participant", "exit_url": "", "target": 165, "cap": null, "refill": false}','{"no_hint": 1, "weak_hint": 2, "strong_hint": 1}',0,'8fd1cbaefe7142fa0eb7978de11f164892aebee14daea0c15703460a312d5681','scrypt:32768:8:1$xYyh1zRrBgMoQpQP$50916e093bd69a3e4c2d110328a1ef1e86c763896c7b8093910213ef716f97c2269a44cc5936da0f4e889dc1e6418b912205cce8b17734a69587ae8090012606',NULL,NULL);
CREATE TABLE "trials" (
	participant TEXT NOT NULL, 
	trial INTEGER NOT NULL, 
	cue TEXT NOT NULL, 
	choice TEXT, 
	correct BOOLEAN NOT NULL, 
	rt_ms DOUBLE NOT NULL, 
	reveal_ms DOUBLE, 
	intent TEXT, 
	intent_rt_ms DOUBLE, 
	timed_out BOOLEAN NOT NULL, 
	interrupted BOOLEAN NOT NULL, 
	weak_first BOOLEAN NOT NULL, 
	block TEXT DEFAULT 'quiz' NOT NULL, 
	chose_weak BOOLEAN, 
	rewarded BOOLEAN DEFAULT 0 NOT NULL, 
	regret DOUBLE DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_trials PRIMARY KEY (participant, trial), 
	CONSTRAINT fk_trials_participant FOREIGN KEY(participant) REFERENCES participants (id)
)
 WITHOUT ROWID

;
INSERT INTO "trials" VALUES('p04e235001769',1,'bell','school',1,1500.5,600.0,NULL,NULL,0,0,0,'learn',1,1,0.0);
INSERT INTO "trials" VALUES('p04e235001769',2,'ray','sun',0,1500.5,600.0,NULL,NULL,0,0,1,'learn',0,0,1.0);
INSERT INTO "trials" VALUES('p04e235001769',3,'year',NULL,0,2500.0,600.0,NULL,NULL,1,0,1,'test',NULL,0,1.0);
INSERT INTO "trials" VALUES('p04e235001769',4,'gain','acquire',1,1500.5,600.0,NULL,NULL,0,0,0,'test',1,1,0.0);
INSERT INTO "trials" VALUES('p338af6a871ce',1,'mortgage','bill',1,1500.5,600.0,NULL,NULL,0,0,1,'learn',1,1,0.0);
INSERT INTO "trials" VALUES('p338af6a871ce',2,'accelerate','gas',1,1500.5,600.0,NULL,NULL,0,0,0,'learn',1,1,0.0);
INSERT INTO "trials" VALUES('p338af6a871ce',3,'used','worn',1,1500.5,600.0,NULL,NULL,0,0,0,'test',1,1,0.0);
INSERT INTO "trials" VALUES('p338af6a871ce',4,'task','duty',1,1500.5,600.0,NULL,NULL,0,0,1,'test',1,1,0.0);
INSERT INTO "trials" VALUES('p9edf074cffa2',1,'imagine','fantasy',1,1500.5,600.0,NULL,NULL,0,0,1,'learn',1,1,0.0);
INSERT INTO "trials" VALUES('p9edf074cffa2',2,'yummy','sweet',1,1500.5,600.0,NULL,NULL,0,0,0,'learn',1,1,0.0);
CREATE INDEX ix_ledger_participant ON ledger (participant);
CREATE INDEX ix_ledger_decision ON ledger (decision);
CREATE INDEX ix_ledger_position ON ledger (position);
CREATE INDEX ix_ledger_kind ON ledger (kind);
CREATE INDEX ix_participants_visit ON participants (visit);
CREATE INDEX ix_participants_id_key ON participants (id_key);
COMMIT;
