"""Agents for agent_talk_5.txt, which the dialogue code was not developed on."""

from tests.agents.runtime.agents import outcome, procedure, tool

NAME, EMAIL = {"name": "name"}, {"name": "email", "type": "email"}
PHONE, DATE = {"name": "phone", "type": "phone"}, {"name": "date", "type": "date"}
MEMBER = {"name": "member_number", "type": "reference"}


def job(name, when, phrase, tool_name, parameters, message, *, changes=True):
    done = outcome("Done", message, {})
    return (
        procedure(name, when, [phrase], (f"{name}.", tool_name)),
        tool(tool_name, f"{name}.", parameters, done, changes_something=changes),
    )


def agent(name, *jobs, **more):
    procedures, tools = zip(*jobs, strict=True)
    return {"type": "chat", "name": name, "procedures": procedures, "tools": tools, **more}


PHOTOGRAPHER = agent(
    "Northlight",
    job(
        "Take an enquiry",
        "The customer is interested in a shoot.",
        "I'd like to ask about a shoot",
        "add_enquiry",
        [NAME, EMAIL, {"name": "message"}],
        "Thank you. We answer within two days.",
    ),
    facts=[
        "Portrait sessions cost $180 and last an hour.",
        "Wedding packages start at $1,900.",
        "Edited photos are ready in 3 weeks.",
        "A 25% deposit secures the date.",
    ],
)
GARAGE = agent(
    "Hollins Motors",
    job(
        "Book a service",
        "The customer wants their car serviced or repaired.",
        "I'd like to book my car in",
        "book_service",
        [NAME, PHONE, DATE, {"name": "problem"}],
        "Your car is booked in for {date}.",
    ),
    job(
        "Check on a repair",
        "The customer wants to know how work on their car is going.",
        "Is my car ready?",
        "check_repair",
        [{"name": "job_number", "type": "reference"}],
        "Job {job_number} is waiting for a part.",
        changes=False,
    ),
    job(
        "Leave a message",
        "The customer wants the workshop to get back to them.",
        "Can I leave a message?",
        "take_message",
        [NAME, PHONE, {"name": "message"}],
        "The workshop has your message.",
    ),
    capabilities={"handoff": {"when": ["The customer has broken down on the road"]}},
    facts=[
        "We are open Monday to Saturday, 8am to 6pm.",
        "An MOT costs £45.",
        "A courtesy car is available at no charge.",
        "We are at 7 Foundry Street.",
    ],
)
GYM = agent(
    "Ironworks",
    job(
        "Freeze a membership",
        "The member wants to stop for a while.",
        "Can I freeze my membership?",
        "freeze_membership",
        [MEMBER, {"name": "weeks", "type": "number", "maximum": 12}],
        "Membership {member_number} is frozen for {weeks} weeks.",
    ),
    job(
        "Cancel a membership",
        "The member wants to leave.",
        "I want to cancel my membership",
        "cancel_membership",
        [MEMBER],
        "Membership {member_number} ends this month.",
    ),
    job(
        "Book a trial",
        "Someone new wants to try the gym.",
        "Can I book a trial?",
        "book_trial",
        [NAME, EMAIL, DATE],
        "Your trial is on {date}.",
    ),
    capabilities={"handoff": {"when": ["The member was injured at the gym"]}},
    facts=[
        "Membership is $39 a month, with no joining fee.",
        "The pool is open from 6am to 9pm.",
        "Members must be 16 or older.",
        "Towels and lockers are free.",
    ],
    rules=["Never give diet or medical advice."],
)
