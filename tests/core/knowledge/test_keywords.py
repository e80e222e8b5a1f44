from core.knowledge import keywords
from core.knowledge.keywords import Index


def test_terms_ignore_case_accents_endings_and_fillers():
    assert keywords.terms("Please, the CAFÉ’s returned parcels") == keywords.terms("cafe return parcel")


def test_a_rare_word_counts_for_more_than_a_common_one():
    scores = Index.of(["order lamp", "order mug", "order kettle", "late kettle"]).scores("lamp order")
    assert 1 > scores[0] > scores[1] > scores[3] == 0


def test_codes_and_phrases_match_whole():
    assert Index.of(["version 2.1.5", "version 5.2.1"]).scores("5.2.1").argmax() == 1
    assert Index.of(["card for a gift", "a gift card"]).scores("gift card").argmax() == 1


def test_nothing_to_search_or_to_search_for_scores_nothing():
    assert Index.of([]).scores("lamp").tolist() == []
    assert Index.of(["", "?"]).scores("lamp").tolist() == [0, 0]
    assert Index.of(["lamp"]).scores("the").tolist() == [0]
