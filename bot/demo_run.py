"""`throughline demo`: a new sample shop in a home of its own, the story, and then the chat and the console."""

import secrets
import socket
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from bot import logs, service, settings, wiring
from bot.demo import month, sample, story
from bot.demo.post import Post, free_port
from bot.demo.story import Stage
from bot.service import Service
from channels.webchat import visitors
from core import staff

USUAL_PORT = 8000


def run(once: bool) -> None:
    post, stage = Post(), Stage()
    with suppress(KeyboardInterrupt), TemporaryDirectory(prefix="throughline-demo-") as home, post.receiving():
        stage.console.print("Starting a database and loading the sample shop...")
        with service.opened(_environment(Path(home), post)) as shop:
            logs.configure("error")
            sample.load(shop)
            wiring.wire(shop)
            if not once:
                stage.console.print("Playing a month of conversations for the charts...")
                month.play(shop)
            with wiring.running(shop):
                story.play(shop, post, stage)
                story.play_second(shop, post, stage)
                if not once:
                    story.leave_one_waiting(post)
                    _invite(shop, stage)
                    while True:
                        stage.mail(post.arrived.get())


def _environment(home: Path, post: Post) -> dict[str, str]:
    """Of the user's settings only the port applies, so the demo cannot reach their database, mail, Slack or shop."""
    port = settings.environment().get("PORT") or str(USUAL_PORT if _is_free(USUAL_PORT) else free_port())
    return {"THROUGHLINE_HOME": str(home), "PORT": port, "CHAT_SECRET": secrets.token_urlsafe(32), **post.settings}


def _is_free(port: int) -> bool:
    with suppress(OSError), socket.create_server(("127.0.0.1", port)):
        return True
    return False


def _invite(shop: Service, stage: Stage) -> None:
    url, address = shop.settings.url, "priya@example.com"
    name = sample.names()[address]
    console = staff.invite(
        shop.db, url, "you@shop.example", "You", role="lead", landing="/console/approvals", lifetime=timedelta(hours=12)
    )
    stage.narrate("Your turn. Another promised refund waits for your approval in the console:")
    print(console)
    stage.narrate(f"Chat as {name}. Try “Two of the bowls arrived broken” or “Where is my blanket?”:")
    print(f"{url}/chat#token={visitors.shop_token(shop.env['CHAT_SECRET'], address, name)}")
    stage.narrate("Mail to the sample customers appears here. Ctrl-C stops the demo and deletes its data.")
