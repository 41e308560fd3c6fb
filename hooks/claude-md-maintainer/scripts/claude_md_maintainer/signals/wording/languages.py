"""The marks of a rule in languages other than English, whose grammar is not parsed."""

# ruff: noqa: RUF001

from __future__ import annotations

from claude_md_maintainer.tables import fragments, whole_words

# Chinese and Japanese put no spaces between words, and Korean joins its endings on. So their
# entries are fragments.
PUSHBACK = whole_words(
    "nee|fout|niet zo|eigenlijk|nein|falsch|non|faux|não|nao|errado|sbagliato|нет|неправильно|ні|"
    "nie|nej|nei|ne|nem|ei|nu|tidak|bukan|không|hayır|όχι|لا|לא|नहीं|ไม่|아니|아니요|아니야|不对|"
    "不對|不是|不|错了|いいえ|いや|違う|違います"
)
RULES = whole_words(
    "voortaan|vanaf nu|ab jetzt|in zukunft|künftig|désormais|dorénavant|à lavenir|"
    "a partir de ahora|de ahora en adelante|a partir de agora|dora in poi|впредь|запомни|od teraz|"
    "bundan sonra|we gebruiken|wij gebruiken|gebruiken we|wir verwenden|wir nutzen|wir benutzen|"
    "verwenden wir|nutzen wir|on utilise|nous utilisons|on nutilise|usamos|utilizamos|usiamo|"
    "utilizziamo|мы используем|не используй|używamy|vi använder|vi bruger|vi bruker|kullanıyoruz"
) + fragments(
    "不要用|不要使用|别用|別用|不要再|以后|以後|今后|我们用|我们使用|我們用|而不是|一律|总是用|"
    "记住|禁止|ではなく|じゃなくて|必ず|使わないで|今後は|常に|使うな|항상|절대|앞으로|쓰지 마|"
    "사용하지 마"
)
USE = whole_words(
    "gebruik|gebruiken|verwende|verwenden|benutze|benutzen|nutze|nimm|utilise|utiliser|utilisez|"
    "usa|usar|usare|utiliza|используй|используйте|використовуй|użyj|używaj|använd|brug|bruk|kullan|"
    "써|사용해|liegen|liegt|staan in|staat in|sont dans|están en|van en"
) + fragments("使用|使って")
ALWAYS_OR_NEVER = whole_words(
    "altijd|nooit|immer|niemals|nie|toujours|jamais|siempre|sempre|nunca|mai|всегда|никогда|zawsze|"
    "nigdy|asla"
)
CONTRAST = whole_words(
    "in plaats van|geen|statt|anstatt|au lieu|plutôt|en vez de|en lugar de|em vez de|invece|вместо|"
    "zamiast|istället|yerine|말고|대신"
)
SYMPTOMS = whole_words(
    "werkt niet|start niet|faalt|noch nicht|funktioniert|fehler|marche|erreur|funciona|erro|"
    "funziona|не работает|ошибка|nie działa"
) + fragments("报错|失败|不工作|不能|无法|エラー|できません|できない|失敗|오류|에러|안 돼")
PASSING = whole_words("voor nu|erstmal|pour linstant|por ahora|пока")
QUESTIONS = whole_words("waarom|warum|pourquoi|por qué|почему")
