"""The wording by which a correction is known, in lower case and without apostrophes."""

# ruff: noqa: RUF001

from __future__ import annotations

from claude_md_maintainer.tables import fragments, whole_words, word_set

# Openings that push back on what Claude did, and openings that say nothing.
PUSHBACK_ELSEWHERE = whole_words(
    "nee|fout|niet zo|eigenlijk|nein|falsch|non|faux|não|nao|errado|sbagliato|нет|неправильно|ні|"
    "nie|nej|nei|ne|nem|ei|nu|tidak|bukan|không|hayır|όχι|لا|לא|नहीं|ไม่|아니|아니요|아니야"
)
# These push back whatever follows them. The others can also begin a plain sentence.
SURE_PUSHBACK = whole_words("nope|nah|ugh|argh|actually|i told you|i said")
_OTHER_PUSHBACK = whole_words(
    "no|wrong|incorrect|stop|wait|hold on|thats wrong|this is wrong|"
    "that is wrong|thats incorrect|thats not right|thats not correct|not quite|not like that|again|"
    "wrong command|wrong tool|thats not how this works|thats not how it works|"
    "correction|remember|ive told you|i already told you|as i said|like i said"
)
PUSHBACK = PUSHBACK_ELSEWHERE + SURE_PUSHBACK + _OTHER_PUSHBACK
REPROACHES = whole_words(
    "why did you|why are you|why do you|youre using|you are using|you used|you keep"
)
# Polite forms of an order, and the order.
POLITE = {
    "can you stop ": "stop ",
    "could you stop ": "stop ",
    "can you not ": "dont ",
    "could you not ": "dont ",
    "id rather you didnt ": "dont ",
    "i dont want you to ": "dont ",
}
FILLERS = whole_words(
    "i want you to|just so you know|sorry|gah|please|already|before|pls|plz|ok|okay|hmm|hm|oh|hey|"
    "and|but|so|also|just|btw|fyi|note|thanks|yes|yeah|well|then|make sure you|make sure to|"
    "you should|you must|bitte|graag|por favor|пожалуйста|aquí|qui|hier"
)

# These say that a rule outlasts the task: the first wherever they stand, the rest before a clause.
STANDING = whole_words(
    "from now on|for future reference|our convention|the convention is|the convention here|"
    "the standard here|the standard is|general rule|our policy|our rule|house style|rule of thumb|"
    "by convention|you should have used|you shouldve used|not how we|not the way we|"
    "you keep forgetting|you keep using|you keep adding|you keep running|you always forget|"
    "how many times do i|no exceptions|voortaan|vanaf nu|ab jetzt|in zukunft|künftig|désormais|"
    "dorénavant|à lavenir|a partir de ahora|de ahora en adelante|a partir de agora|dora in poi|"
    "впредь|запомни|od teraz|bundan sonra"
)
STANDING_OPENINGS = whole_words(
    "remember that|remember to|remember we|next time|prefer|i prefer|id prefer|only use|only ever|"
    "going forward|in future|in the future|as a rule|keep in mind|bear in mind|you shouldnt|"
    "you should not|you mustnt|no need to|no more"
)
ALWAYS_OR_NEVER = whole_words("always|never|nooit|altijd|niemals|nunca|jamais|никогда|nigdy|asla")
PROHIBITIONS = whole_words("dont|do not|dont ever")
# After "don't" or "never", these make no rule.
NOT_RULES = word_set(
    "worry mind bother know care think understand see get have want need like remember on "
    "display move center centre hide implement start seen been heard got had gonna the a an "
    "forget disturb panic apologize apologise show happy glad"
)
OUR_WAY = whole_words(
    "we use|we only|we dont use|we do not use|we dont do|we prefer|we never|we always|were using|"
    "were on|we are using|we dont allow|we no longer|we switched to|we moved to"
)
OUR_WAY_ANYWHERE = whole_words(
    "project uses|repo uses|codebase uses|team uses|we use is|project we|repo we|codebase we|"
    "here we use|manager here is|runner here is|we gebruiken|wij gebruiken|gebruiken we|"
    "wir verwenden|wir nutzen|wir benutzen|verwenden wir|nutzen wir|on utilise|nous utilisons|"
    "on nutilise|usamos|utilizamos|usiamo|utilizziamo|мы используем|używamy|vi använder|vi bruger|"
    "vi bruker|kullanıyoruz"
)
HERE = whole_words("in this repo|in this project|in this codebase|in this repository|around here")
SCOPES = whole_words(
    "everywhere|nowhere else|in all|for all|for every|in our|before every|after every"
)
QUANTIFIERS = word_set("all every any each everything anything you")
PARTICULAR = word_set(
    "the a an this that thats these those my your his her their it its i im we they there theres "
    "users customers people something nothing some is was has does whats lets seems looks"
)
AUXILIARIES = word_set(
    "is are am was were do does did has have can could will would its im thats theyre youre still"
)
PARTICIPLES = word_set("run kept read set built cut done written made put held sent")
CRAFT = word_set(
    "test commit committed branch import export comment migration lockfile dependency dependencie "
    "type function class classe module package folder directory file script query querie sql "
    "component helper config env log logger linter formatter make pr code string doc variable enum "
    "constant method interface handler route error lint css style header image library framework "
    "release changelog path semicolon tab space quote docstring fixture mock endpoint secret api "
    "port id database schema table venv virtualenv container repo root controller service model "
    "build deploy push merge rebase indent camelcase snake_case kebab-case utc version target "
    "async exception hook cli ci"
)
TOOLS = word_set(
    "python python3 node deno git ddev lando sail nix devcontainer typescript tailwind cargo "
    "composer bundler mypy tox nox vite webpack playwright cypress kubectl helm terraform prisma"
)
NORMS = whole_words(
    "should|shouldnt|must|need to|needs to|have to|has to|supposed to|only|uses|requires"
)
DUTIES = whole_words("has to be|have to be|must be|supposed to")
# "We …" before these tells of a wish or an event, and not of a habit.
NO_HABITS = word_set(
    "need want wanted should could can cant will might would have had havent get got see saw did "
    "didnt were are arent was still just know think like lost found tried talked already"
)
OBLIGATIONS = whole_words(
    "should never|should always|must never|must always|must not|mustnt|are never|are always|"
    "is generated|are generated|auto-generated|autogenerated|is deprecated|to go through|"
    "must go through|belong in|belongs in"
)
USE_ELSEWHERE = whole_words(
    "gebruik|gebruiken|verwende|verwenden|benutze|benutzen|nutze|nimm|utilise|utiliser|utilisez|"
    "usa|usar|usare|utiliza|utilize|используй|используйте|використовуй|użyj|używaj|använd|brug|"
    "bruk|kullan|써|사용해"
)
CONTRAST = whole_words(
    "instead|rather than|not|never|always|only|in plaats van|niet|geen|altijd|statt|anstatt|nicht|"
    "immer|nie|au lieu|plutôt|pas|jamais|toujours|en vez de|en lugar de|nunca|siempre|sempre|"
    "em vez de|invece|mai|вместо|всегда|zamiast|zawsze|istället|yerine|말고|대신"
)
# After a pushback, these go on to say how it is done.
INSTRUCTIONS = whole_words(
    "run|put|call|import|write|keep|name|edit|install|store|follow|draai|lance"
)
FACTS = whole_words(
    "live in|lives in|live under|lives under|go in|goes in|go into|go under|belong|belongs|"
    "go next to|comes from|come from|is called|were on|"
    "we are on|is served|branch is|runs on|runs in|run in|run through|are in|liegen|liegt|"
    "staan in|staat in|sont dans|están en|van en"
)

# Signs of a bug report, of a wish for this moment only, and of a task.
SYMPTOMS = whole_words(
    "still the|is still|its still|still not|still no|still getting|not working|doesnt work|"
    "didnt work|isnt working|didnt help|broken|crashes|fails|failing|failed|throws|hangs|bug|"
    "missing|the error|an error|same error|it returns|it gives|it says|is empty|but they do|"
    "but it does|we always get|we never get|we only get|we only see|we always see|we never see|"
    "we run into|werkt niet|faalt|noch nicht|funktioniert|fehler|marche|erreur|funciona|erro|"
    "funziona|не работает|ошибка|nie działa"
)
PASSING = whole_words(
    "tomorrow|tonight|yesterday|by then|the same|go with|by me|best judgment|best judgement|"
    "for now|yet|this time|right now|today|for the moment|for this one|for this task|this once|"
    "until i|eventually|i meant|option|the first one|the second one|the other one|i think|maybe|"
    "never mind|nevermind|your judgement|your judgment|whatever|voor nu|erstmal|pour linstant|"
    "por ahora|пока"
)
TASKS = whole_words(
    "add|create|write|implement|build|make|fix|refactor|update|rename|replace|migrate|remove|"
    "delete|explain|translate|compare|review|show|tell|give|generate|change|convert|document|find|"
    "investigate|debug|check|look|help|set up|move|rewrite|summarize|summarise|lets|can you|"
    "could you|can we|id like|i want|i need|we need"
)
REQUESTS = whole_words("lets|can you|could you")
QUESTIONS = whole_words(
    "why|what|whats|how|where|which|who|should we|should i|do we|do you|did you|does|is it|"
    "is there|are we|are you|can we|could we|would it|waarom|warum|pourquoi|por qué|почему"
)
POINTERS = {"it", "this", "that", "them", "these", "those", "anything"}
LAST_WORD_NEGATIONS = ("niet", "nicht", "pas", "inte", "ikke")
# Words that point at the task in hand, so that a sentence of nothing else teaches nothing.
VAGUE = word_set(
    "do that this it those these them so anything everything again now there here the a one other "
    "else please like ever any more not way later thanks thank you i me my ill let go on ahead "
    "first try skip cancel leave run will myself never mind no wait stop"
)

# Chinese and Japanese put no spaces between words, and Korean joins its endings on.
UNSPACED_RULES = fragments(
    "不要用|不要使用|别用|別用|不要再|以后|以後|今后|我们用|我们使用|我們用|而不是|一律|总是用|"
    "记住|禁止|ではなく|じゃなくて|必ず|使わないで|今後は|常に|使うな|항상|절대|앞으로|쓰지 마|"
    "사용하지 마"
)
UNSPACED_PUSHBACK = ("不对", "不對", "不是", "不，", "错了", "いいえ", "いや", "違う", "違います")
UNSPACED_USE = ("用", "使")
UNSPACED_SYMPTOMS = fragments(
    "报错|失败|不工作|不能|无法|エラー|できません|できない|失敗|오류|에러|안 돼"
)

# Tools that do the same job. Naming two, in any language, mostly means "this one, not that".
RIVALS = (
    "npm pnpm yarn bun",
    "pip uv poetry pipenv conda",
    "jest vitest mocha",
    "pytest unittest",
    "black ruff flake8",
    "eslint prettier biome",
    "maven gradle",
    "docker podman",
)
