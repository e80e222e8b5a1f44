"""A real Dovecot on loopback, from a temporary configuration. It runs as root or as an ordinary user."""

import grp
import os
import pwd
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from imapclient import IMAPClient

from tests.support.processes import free_port, wait_until

PROGRAM = shutil.which("dovecot", path=f"{os.environ.get('PATH', '')}:/usr/sbin:/usr/local/sbin")
PASSWORD = "s3cret"
"""Every user's, and also the one access token that XOAUTH2 accepts."""

CONFIG = """
base_dir = {home}/run
state_dir = {home}/state
log_path = {home}/log
protocols = imap
listen = 127.0.0.1
ssl_cert = <{home}/server.pem
ssl_key = <{home}/server.pem
disable_plaintext_auth = no
auth_mechanisms = plain xoauth2
auth_failure_delay = 0
default_internal_user = {user}
default_internal_group = {group}
default_login_user = {user}
first_valid_uid = 1
mail_location = maildir:~/mail
mail_fsync = never
passdb {{
  driver = static
  args = password={password}
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={home}/users/%n
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
"""


class Dovecot:
    def __init__(self, certificate):
        """`certificate` is a trustme leaf for 127.0.0.1."""
        self.port, self.tls_port, self._certificate = free_port(), free_port(), certificate

    def __enter__(self):
        self._folder = tempfile.TemporaryDirectory(
            prefix="imap", ignore_cleanup_errors=True
        )  # sockets need a short path
        self._home = home = Path(self._folder.name)
        account = pwd.getpwuid(os.getuid()) if os.getuid() else pwd.getpwnam("nobody")  # it keeps no mail as root
        (home / "users").mkdir()
        for folder in (home, home / "users"):
            os.chown(folder, account.pw_uid, account.pw_gid)
        self._certificate.private_key_and_cert_chain_pem.write_to_path(home / "server.pem")
        names = {"user": account.pw_name, "group": grp.getgrgid(account.pw_gid).gr_name, "password": PASSWORD}
        (home / "conf").write_text(CONFIG.format(home=home, port=self.port, tls_port=self.tls_port, **names))
        self._process = subprocess.Popen([PROGRAM, "-F", "-c", home / "conf"])
        wait_until(lambda: self._process.poll() is not None or self._answers())
        assert self._process.poll() is None, "Dovecot did not start"
        return self

    def __exit__(self, *error):
        self._process.terminate()
        self._process.wait(60)
        self._folder.cleanup()

    @contextmanager
    def client(self, user):
        with IMAPClient("127.0.0.1", self.port, ssl=False, timeout=60) as client:
            client.login(user, PASSWORD)
            yield client

    def append(self, user, mail, folder="INBOX", arrived=None):
        with self.client(user) as client:
            client.append(folder, mail if isinstance(mail, bytes) else mail.as_bytes(), msg_time=arrived)

    def kick(self, user):
        """Close the user's connections, as a restart or a firewall would."""
        subprocess.run(["doveadm", "-c", self._home / "conf", "kick", user], check=True, capture_output=True)

    def _answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0
