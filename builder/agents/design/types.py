"""The five types of agent, as Home offers them."""

from builder.agents.design.kind import AgentKind


class ChatKind(AgentKind):
    type = "chat"
    label = "Chat agent"
    summary = "Answers and acts for customers on your site"
    icon = "message"
    order = 30
    examples = (
        (
            "Online shop",
            "A chat assistant for our tea shop. It tracks orders, and cancels one that has not "
            "shipped. Returns are accepted within 30 days. Refunds over $40 go to a person.",
        ),
        ("Gym members", "Our members keep writing to ask about classes and freezing their plan."),
    )
    fits = (
        "A chatbot for our website that answers customers' questions",
        "A chat assistant that tracks orders and starts returns",
        "Something that replies to people who message us, and books them in",
        "A support bot that resets passwords and passes hard cases to a person",
        "Live chat that answers questions about our prices and opening hours",
        "A virtual assistant in our app that helps members with their account",
        "Visitors should be able to type a question and get an answer from our policies",
        "A WhatsApp bot that takes orders and answers FAQs",
        "Website chat for customer service",
    )


class VoiceKind(AgentKind):
    type = "voice"
    label = "Voice agent"
    summary = "Takes your calls and gets things done"
    icon = "phone"
    order = 31
    examples = (
        (
            "Dental practice",
            "Answer the phone for our dental practice: book, move and cancel appointments. We "
            "are open Monday to Friday, 8am to 5pm. Anyone in pain goes straight to reception.",
        ),
        ("Restaurant", "We miss calls during service. Most people only want a table."),
    )
    fits = (
        "A voice agent that answers our phone and books appointments",
        "A receptionist that takes calls when we are closed",
        "Callers ring to ask where their delivery is, and we want that answered automatically",
        "A phone line where customers can speak to report a fault",
        "Replace our phone menu with something that people can talk to",
        "An assistant that picks up calls, takes messages and transfers urgent ones",
        "A hotline that takes table reservations by voice",
        "An AI receptionist for our phone calls",
    )


class CopilotKind(AgentKind):
    type = "copilot"
    label = "Copilot"
    summary = "Suggests answers to your staff as they talk"
    icon = "sparkles"
    order = 32
    examples = (
        (
            "Billing team",
            "Help our reps during billing calls: look up the bill, suggest what to say and "
            "draft the notes. They may offer a credit of up to $25.",
        ),
        ("New starters", "New reps on our help desk forget the returns policy mid-call."),
    )
    fits = (
        "A copilot that suggests replies to our support reps during a conversation",
        "Agent assist for our call centre staff, with the next best step",
        "Listen to our employees' calls and prompt them with the right policy",
        "Help our human agents by drafting the wrap-up notes after each call",
        "Coach new staff live while they talk to customers",
        "Show our advisers the customer's details and what to say, without talking to the customer",
        "Help our reps answer faster by suggesting what to say",
        "An assistant for our support team that recommends answers while they are on a call",
    )


class TranslationKind(AgentKind):
    type = "translation"
    label = "Translation"
    summary = "Interprets between customers and your staff"
    icon = "globe"
    order = 33
    examples = (
        (
            "Hotel desk",
            "Interpret between Japanese-speaking guests and our English-speaking front desk. "
            "Be formal, and never translate the name Harbour House.",
        ),
        ("Housing office", "Many of our tenants speak Polish, and none of our staff do."),
    )
    fits = (
        "Translate live between Spanish-speaking callers and our English-speaking staff",
        "An interpreter for patients who do not speak our language",
        "Two-way translation of conversations between guests and reception",
        "Our customers speak French and our reps only German, so they need interpreting",
        "Real-time speech translation on support calls",
        "Let our team talk with customers in another language",
        "We need a translator for calls with Arabic speakers",
        "Interpret both ways between English and Mandarin",
    )


class BackgroundKind(AgentKind):
    type = "background"
    label = "Background agent"
    summary = "Works through emails and events by itself"
    icon = "bolt"
    order = 34
    examples = (
        (
            "Inbox sorting",
            "For each support email, find the order number, sort it as billing, delivery or "
            "other, open a ticket and draft a reply.",
        ),
        ("Reviews", "Read each new review, and alert the manager to the unhappy ones."),
    )
    fits = (
        "For each incoming email, classify it and open a ticket",
        "Every night, summarise the day's call transcripts and send a report",
        "When a form is submitted, extract the details and route it to the right team",
        "A background job that reads invoices and flags the unusual ones",
        "An automatic workflow triggered by a webhook, with no conversation",
        "Triage new reviews and draft a response to each, unattended",
        "After each call ends, score it and log the outcome",
        "When an email arrives, automatically pull out the details and file it",
    )


KINDS = (ChatKind, VoiceKind, CopilotKind, TranslationKind, BackgroundKind)
