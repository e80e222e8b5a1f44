from tests.support import conversations


def test_every_conversation_goes_as_written_and_changes_nothing(service):
    conversations.open_shop(service)
    stored = service.db.value("SELECT count(*) FROM messages")
    faults = [
        f"{name}: {fault}"
        for name, talk in conversations.ALL.items()
        for fault in conversations.faults(talk, conversations.play(service, talk))
    ]
    assert not faults, "\n".join(faults)
    assert len(conversations.ALL) >= 100
    assert service.db.value("SELECT count(*) FROM messages") == stored
    assert service.db.value("SELECT count(*) FROM actions") == 0
