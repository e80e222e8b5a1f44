import pytest


@pytest.mark.parametrize(
    "text",
    [
        *["yes", "Yes please!", "yesss", "OK, go ahead", "sure, why not", "That’s fine, thank you", "👍", "Please do."],
        *["sí", "Sí, por favor", "Oui, merci !", "d'accord", "Ja, bitte", "ja gerne"],
        "Hi Sam,\n\nYes please, that would be great.\n\nKind regards,\nAna Lopez\nHead of Design",
        "Yes\n\nAna",
        "Yes\n\nSent from my iPhone",
    ],
)
def test_a_clear_yes_is_a_yes(planner, text):
    assert planner.plan(text).answer == "yes"


@pytest.mark.parametrize(
    "text",
    [
        *["yes?", "yes, but only one", "yes if it's free", "ok wait", "yeah no", "yeah right", "ok...", "yes 🙄"],
        *[
            "not sure",
            "I guess",
            "great, thanks",
            "yesterday",
            "is that a yes",
            "si no llega, cancelo",
            "ja, aber später",
        ],
        *[
            "Yes\nthanks, but no",
            "Yes\nThanks\nhang on a sec",
            "Yes\nTomorrow",
            "yes 50",
            "yes да нет",
            "please do not",
        ],
        "Yes\n\nRegards,\nAna\nPS only the mug",
        "yes " * 400 + "but not yet",
    ],
)
def test_anything_less_is_not_a_yes(planner, text):
    assert planner.plan(text).answer != "yes"


@pytest.mark.parametrize(
    "text",
    ["no", "No thanks", "absolutely not", "I'd rather not", "never mind", "non merci", "nein", "Don't cancel it"],
)
def test_a_refusal_is_a_no(planner, text):
    assert planner.plan(text).answer == "no"


def test_the_words_after_a_no_are_still_a_request(planner):
    plan = planner.plan("No, I would like to send it back instead")
    assert (plan.answer, plan.requests[0].procedure.name) == ("no", "return")


@pytest.mark.parametrize("text", ["No sign of my parcel", "no one has replied", "No he recibido nada"])
def test_a_sentence_that_begins_with_no_need_not_refuse(planner, text):
    assert planner.plan(text).answer is None


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("Yes, cancel it", "cancel_order"),
        ("Yes, go ahead with the refund please", "refund"),
        ("Yes, I'd like to return it", "return"),
        ("Yes, refund it to my other card", None),
        ("Yes, but don't cancel it", None),
        ("ok, refund?", None),
    ],
)
def test_a_yes_that_names_an_action_agrees_only_to_that(planner, text, action):
    plan = planner.plan(text)
    assert (plan.answer, plan.agrees_to) == ("qualified", action)
