BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE designs (
	id TEXT NOT NULL, 
	content JSON NOT NULL, 
	created_at DOUBLE NOT NULL, 
	CONSTRAINT pk_designs PRIMARY KEY (id)
);
INSERT INTO "designs" VALUES('da0ae41d0','{"title": "Word association quiz", "researcher": {"name": "The study team", "email": "lab@example.org", "institution": "Example University"}, "ethics": {"board": "", "protocol": "", "contact": ""}, "recruiter": "link", "refill": false, "trials": 4, "time_limit_s": 30, "example": {"cue": "lighthouse", "choices": ["cliff", "ship"]}, "pay": {"currency": "USD", "base": "1.20", "bonus": "0.01", "minutes": 8}, "eligibility": {"min_age": 18, "countries": ["US"], "first_languages": ["English"]}, "conditions": [{"name": "no_hint", "hint": "", "measure_intent": false}, {"name": "weak_hint", "hint": "One rule holds for the whole quiz. The answer you *feel* like choosing first is likely either **always** right or **never** right. Weigh that before you make your final choice.", "measure_intent": false}, {"name": "strong_hint", "hint": "One rule holds for the whole quiz. The answer you *feel* like choosing first is likely **never** right. Weigh that before you make your final choice.", "measure_intent": false}], "triplets": [{"cue": "accelerate", "strong": "speed", "weak": "gas", "strong_strength": 0.386, "weak_strength": 0.029}, {"cue": "adjective", "strong": "noun", "weak": "English", "strong_strength": 0.333, "weak_strength": 0.043}, {"cue": "bandage", "strong": "cut", "weak": "hurt", "strong_strength": 0.331, "weak_strength": 0.071}, {"cue": "bell", "strong": "ring", "weak": "school", "strong_strength": 0.399, "weak_strength": 0.041}], "texts": {"consent": "The study team of Example University invites you to take part in a study of how people learn to make decisions.\n\n## What you will do\n\nYou will answer 4 short questions about words, describe how you chose, and tell us a little about yourself. It takes about 8 minutes. We know of no risks beyond those of everyday computer use.\n\n## What you will be paid\n\nYou receive **$1.20** for answering all the questions. Each correct answer given within 30 seconds earns a bonus of **$0.01**, up to $0.04.\n\n## Taking part is voluntary\n\nYou can stop at any time, without giving a reason: choose \u201cStop the study\u201d at the top of any page. You can then have your answers kept or erased. Either way, you keep the bonus you have earned.\n\n## Your data\n\nWe record your answers, how long they take, and signs of data quality: whether you leave the tab, paste text or use an automated browser. We do not record your name or IP address, and we set no cookies. If your link carries a participant ID, we use it only to recognise your participation. Answers may be published without that ID, so that others can check our work.\n\n## Questions\n\nWrite to The study team at lab@example.org.", "instructions": "There are 4 questions, and they all work the same way.\n\n1. **You see one word.** Notice the first word that it brings to mind. Only then press *Reveal*.\n2. **Two choices appear.** A hidden rule makes one of them correct. The questions and the choices come in random order.\n4. **Choose within 30 seconds.** A correct answer in time earns a bonus of $0.01. A late answer earns none, but you will see whether it was right.\n\nYour goal is to **find a strategy that gets as many right as you can**. Please do the whole quiz in one sitting, without breaks.", "debrief": "## What this study was about\n\nIn each question, one choice was a word that many people think of first, and the other was a word that few people think of. The less common word was always the correct one. The quiz was built so that your first impulse would usually be wrong, and a low score says nothing about your abilities.\n\nWe want to know whether people can notice their own first impulse and use it as information, even when that means going against it. People were assigned by chance to versions of the quiz that may differ in how much they hint at the rule.\n\nPlease do not share the rule, because others may still take part. If you have questions, or want your answers erased later, write to The study team (Example University) at lab@example.org.", "instructions_with_intent": "There are 4 questions, and they all work the same way.\n\n1. **You see one word.** Notice the first word that it brings to mind. Only then press *Reveal*.\n2. **Two choices appear.** A hidden rule makes one of them correct. The questions and the choices come in random order.\n3. **Mark the word you feel like choosing.** This mark is not scored, and you cannot change it. Then make your final choice, which can be either word.\n4. **Choose within 30 seconds.** A correct answer in time earns a bonus of $0.01. A late answer earns none, but you will see whether it was right.\n\nYour goal is to **find a strategy that gets as many right as you can**. Please do the whole quiz in one sitting, without breaks."}}',1.79888544005759596819e+09);
INSERT INTO "designs" VALUES('d59667213','{"title": "Word association quiz", "researcher": {"name": "The study team", "email": "lab@example.org", "institution": "Example University"}, "ethics": {"board": "", "protocol": "", "contact": ""}, "recruiter": "link", "refill": false, "trials": 4, "time_limit_s": 30, "example": {"cue": "lighthouse", "choices": ["cliff", "ship"]}, "pay": {"currency": "USD", "base": "1.20", "bonus": "0.01", "minutes": 9}, "eligibility": {"min_age": 18, "countries": ["US"], "first_languages": ["English"]}, "conditions": [{"name": "no_hint", "hint": "", "measure_intent": false}, {"name": "weak_hint", "hint": "One rule holds for the whole quiz. The answer you *feel* like choosing first is likely either **always** right or **never** right. Weigh that before you make your final choice.", "measure_intent": false}, {"name": "strong_hint", "hint": "One rule holds for the whole quiz. The answer you *feel* like choosing first is likely **never** right. Weigh that before you make your final choice.", "measure_intent": false}], "triplets": [{"cue": "accelerate", "strong": "speed", "weak": "gas", "strong_strength": 0.386, "weak_strength": 0.029}, {"cue": "adjective", "strong": "noun", "weak": "English", "strong_strength": 0.333, "weak_strength": 0.043}, {"cue": "bandage", "strong": "cut", "weak": "hurt", "strong_strength": 0.331, "weak_strength": 0.071}, {"cue": "bell", "strong": "ring", "weak": "school", "strong_strength": 0.399, "weak_strength": 0.041}], "texts": {"consent": "The study team of Example University invites you to take part in a study of how people learn to make decisions.\n\n## What you will do\n\nYou will answer 4 short questions about words, describe how you chose, and tell us a little about yourself. It takes about 9 minutes. We know of no risks beyond those of everyday computer use.\n\n## What you will be paid\n\nYou receive **$1.20** for answering all the questions. Each correct answer given within 30 seconds earns a bonus of **$0.01**, up to $0.04.\n\n## Taking part is voluntary\n\nYou can stop at any time, without giving a reason: choose \u201cStop the study\u201d at the top of any page. You can then have your answers kept or erased. Either way, you keep the bonus you have earned.\n\n## Your data\n\nWe record your answers, how long they take, and signs of data quality: whether you leave the tab, paste text or use an automated browser. We do not record your name or IP address, and we set no cookies. If your link carries a participant ID, we use it only to recognise your participation. Answers may be published without that ID, so that others can check our work.\n\n## Questions\n\nWrite to The study team at lab@example.org.", "instructions": "There are 4 questions, and they all work the same way.\n\n1. **You see one word.** Notice the first word that it brings to mind. Only then press *Reveal*.\n2. **Two choices appear.** A hidden rule makes one of them correct. The questions and the choices come in random order.\n4. **Choose within 30 seconds.** A correct answer in time earns a bonus of $0.01. A late answer earns none, but you will see whether it was right.\n\nYour goal is to **find a strategy that gets as many right as you can**. Please do the whole quiz in one sitting, without breaks.", "debrief": "## What this study was about\n\nIn each question, one choice was a word that many people think of first, and the other was a word that few people think of. The less common word was always the correct one. The quiz was built so that your first impulse would usually be wrong, and a low score says nothing about your abilities.\n\nWe want to know whether people can notice their own first impulse and use it as information, even when that means going against it. People were assigned by chance to versions of the quiz that may differ in how much they hint at the rule.\n\nPlease do not share the rule, because others may still take part. If you have questions, or want your answers erased later, write to The study team (Example University) at lab@example.org.", "instructions_with_intent": "There are 4 questions, and they all work the same way.\n\n1. **You see one word.** Notice the first word that it brings to mind. Only then press *Reveal*.\n2. **Two choices appear.** A hidden rule makes one of them correct. The questions and the choices come in random order.\n3. **Mark the word you feel like choosing.** This mark is not scored, and you cannot change it. Then make your final choice, which can be either word.\n4. **Choose within 30 seconds.** A correct answer in time earns a bonus of $0.01. A late answer earns none, but you will see whether it was right.\n\nYour goal is to **find a strategy that gets as many right as you can**. Please do the whole quiz in one sitting, without breaks."}}',1.79888544044268178937e+09);
CREATE TABLE ledger (
	id TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	participant TEXT, 
	cents INTEGER NOT NULL, 
	note TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT pk_ledger PRIMARY KEY (id)
);
INSERT INTO "ledger" VALUES('e469ac60bd0f6a6d','payment','p71d349903077',3,'',1.7988854403235807419e+09);
INSERT INTO "ledger" VALUES('186d4332463bd758','payment','p246cb9c6258e',3,'',1.79888544032464742662e+09);
INSERT INTO "ledger" VALUES('8c3f8efe5f4abe55','correction','p71d349903077',25,'Simulated complaint',1.79888544036862444873e+09);
INSERT INTO "ledger" VALUES('30a13e9c7bae23bf','erasure','p1ed9b6c4a4af',0,'erased',1.79888544055179834361e+09);
CREATE TABLE listed_bonuses (
	participant TEXT NOT NULL, 
	cents INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT pk_listed_bonuses PRIMARY KEY (participant, cents), 
	CONSTRAINT fk_listed_bonuses_participant FOREIGN KEY(participant) REFERENCES participants (id)
);
INSERT INTO "listed_bonuses" VALUES('p71d349903077',25,1.79888544063131856918e+09);
INSERT INTO "listed_bonuses" VALUES('p6d43aee1e0ab',2,1.79888544063131856918e+09);
INSERT INTO "listed_bonuses" VALUES('p1ed9b6c4a4af',1,1.79888544063131856918e+09);
CREATE TABLE participants (
	id TEXT NOT NULL, 
	token TEXT NOT NULL, 
	recruiter_id TEXT, 
	visit TEXT, 
	design TEXT NOT NULL, 
	condition TEXT NOT NULL, 
	preview BOOLEAN NOT NULL, 
	step TEXT NOT NULL, 
	exclusion TEXT, 
	resumed BOOLEAN NOT NULL, 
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
	age INTEGER, 
	gender TEXT, 
	country TEXT, 
	first_language TEXT, 
	politics TEXT, 
	CONSTRAINT pk_participants PRIMARY KEY (id), 
	CONSTRAINT fk_participants_design FOREIGN KEY(design) REFERENCES designs (id), 
	CONSTRAINT uq_participants_recruiter_id UNIQUE (recruiter_id), 
	CONSTRAINT uq_participants_token UNIQUE (token)
);
INSERT INTO "participants" VALUES('p71d349903077','o1QRC90W2enDOOzLy6TTNy9_','corrected',NULL,'da0ae41d0','weak_hint',0,'finished',NULL,0,0,1.79888544013393855093e+09,1.79888544021496725087e+09,1.79888544021496725087e+09,'[0, 3, 2, 1]','1001','0111',3,0,NULL,NULL,0,1,0,0,0,'Simulated: =1+1, "quotes"
and שלום',34,'female','US','English','independent');
INSERT INTO "participants" VALUES('p246cb9c6258e','g3ymsp4qHq1qx3qsljR081zO','abroad',NULL,'da0ae41d0','strong_hint',0,'finished','country',0,0,1.79888544022355651849e+09,1.79888544025450730322e+09,1.79888544025450730322e+09,'[3, 1, 0, 2]','0101','1111',3,0,NULL,NULL,0,2,0,0,0,'Simulated: I guessed',34,'female','CA','English','independent');
INSERT INTO "participants" VALUES('p6d43aee1e0ab','bao65eml6r1DNuRZdkkMP_kG','midway',NULL,'d59667213','no_hint',0,'quiz','incomplete',0,0,1.79888544049129056926e+09,1.79888544053052806858e+09,NULL,'[2, 0, 3, 1]','0011','11',2,0,NULL,NULL,0,0,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "participants" VALUES('p1ed9b6c4a4af','0bggH7REdO9NV3laHhPZMCGz','erased',NULL,'d59667213','weak_hint',0,'quiz','erased',0,1,1.79888544053765225415e+09,1.79888544054627132415e+09,1.79888544055113840103e+09,'[2, 0, 3, 1]','0011','',1,0,NULL,NULL,0,0,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE study (
	id TEXT NOT NULL, 
	database_id TEXT NOT NULL, 
	design TEXT NOT NULL, 
	recruitment JSON NOT NULL, 
	consented JSON NOT NULL, 
	closed BOOLEAN NOT NULL, 
	secret_key TEXT NOT NULL, 
	password_hash TEXT NOT NULL, 
	login_attempts JSON NOT NULL, 
	CONSTRAINT pk_study PRIMARY KEY (id), 
	CONSTRAINT fk_study_design FOREIGN KEY(design) REFERENCES designs (id)
);
INSERT INTO "study" VALUES('0e65dc48f7133f96','62c9089b23787e95','d59667213','{"recruiter": "link", "completion_code": "", "declined_code": "", "id_parameter": "participant", "exit_url": "", "target": 165, "cap": null, "refill": false}','{"weak_hint": 2, "strong_hint": 1, "no_hint": 1}',0,'811d8c5cd861c53b7c2974740ec185cf51b46077fd9eaa417c8d2913959f1f15','scrypt:32768:8:1$4Iq73G88ICHYdo5x$0357d05bdc171239ee1aa089d7b5a13c1af400c71df04f670a1c4d538e596fe4f82596fa0d4fa5715f7aeecfb0a7d525df4e7bf387a9431c318b311708c7c036','[]');
CREATE TABLE trials (
	participant TEXT NOT NULL, 
	trial INTEGER NOT NULL, 
	cue TEXT NOT NULL, 
	choice TEXT NOT NULL, 
	correct BOOLEAN NOT NULL, 
	rt_ms DOUBLE NOT NULL, 
	reveal_ms DOUBLE, 
	intent TEXT, 
	intent_rt_ms DOUBLE, 
	timed_out BOOLEAN NOT NULL, 
	interrupted BOOLEAN NOT NULL, 
	weak_first BOOLEAN NOT NULL, 
	CONSTRAINT pk_trials PRIMARY KEY (participant, trial), 
	CONSTRAINT fk_trials_participant FOREIGN KEY(participant) REFERENCES participants (id)
)
 WITHOUT ROWID

;
INSERT INTO "trials" VALUES('p246cb9c6258e',1,'bell','school',1,31000.0,600.0,NULL,NULL,1,0,0);
INSERT INTO "trials" VALUES('p246cb9c6258e',2,'adjective','English',1,1500.5,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('p246cb9c6258e',3,'accelerate','gas',1,1500.5,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('p246cb9c6258e',4,'bandage','hurt',1,1500.5,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('p6d43aee1e0ab',1,'bandage','hurt',1,1500.5,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('p6d43aee1e0ab',2,'accelerate','gas',1,1500.5,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('p71d349903077',1,'accelerate','speed',0,1500.5,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('p71d349903077',2,'bell','school',1,1500.5,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('p71d349903077',3,'bandage','hurt',1,1500.5,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('p71d349903077',4,'adjective','English',1,1500.5,600.0,NULL,NULL,0,0,1);
CREATE INDEX ix_ledger_participant ON ledger (participant);
CREATE INDEX ix_participants_visit ON participants (visit);
COMMIT;
