from core.nlu import corpus, labels


def test_the_corpus_has_many_examples_of_every_label_and_of_no_other():
    files = corpus.load()
    given = [label for messages in files.values() for message in messages for each in message for label in each.labels]
    assert set(given) == set(labels.ALL)
    assert min(map(given.count, labels.ALL)) >= 50
    assert sum(name.startswith("trades/") for name in files) >= 20


def test_a_line_keeps_its_text_and_marks():
    (story, fault) = corpus.parse("context: I bought {tea}. | damaged+angry: <Two> [cups] broke!")
    assert (story.text, fault.labels) == ("I bought tea.", ("damaged", "angry"))
    assert fault.parts == (("Two", "count"), (" ", None), ("cups", "target"), (" broke!", None))
