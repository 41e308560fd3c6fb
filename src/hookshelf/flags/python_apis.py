"""The functions and modules that are worth a look. A name also covers all that lies below it."""

import re

from hookshelf.flags.reasons import Reason

_OS = r"(?:os|posix|nt|hookkit\.system\.native)"
_APIS = {
    Reason.NETWORK: (
        r"_?socket|ssl|socketserver|urllib\.request|http\.(?:client|server)|xmlrpc|webbrowser",
        r"(?:ftp|smtp|pop|imap|telnet|nntp)lib|requests|httpx|aiohttp|urllib3|websockets?",
        r"asyncio\.(?:open_connection|start_server)|multiprocessing\.connection",
        r"logging\.handlers\.(?:HTTP|Socket|Datagram|SMTP)Handler",
    ),
    Reason.CREDENTIALS: (
        rf"netrc|keyring|getpass\.getpass|{_OS}\.environb?\.(?:items|values|copy)",
    ),
    Reason.SHELL: (
        rf"eval|exec|compile|{_OS}\.(?:system|popen)|subprocess\.get(?:status)?output|pty\.spawn",
        r"asyncio\.create_subprocess_shell|runpy|ctypes|importlib\.(?:machinery|util\.spec_from\w+)",
    ),
    Reason.PROGRAM: (
        r"subprocess\.(?:run|call|check_call|check_output|Popen)|hookkit\.process\.(?:run|start)",
        rf"{_OS}\.(?:exec[lv]\w*|spawn\w+|posix_spawnp?|startfile)|asyncio\.create_subprocess_exec",
    ),
    Reason.BLOB: (
        r"base64\.\w*decode\w*|binascii\.(?:a2b_\w+|unhexlify)|codecs\.decode",
        r"(?:bytes|bytearray)\.fromhex|(?:zlib|gzip|bz2|lzma)\.decompress|(?:marshal|pickle)\.loads?",
    ),
    Reason.DELETE: (rf"{_OS}\.(?:remove|unlink|rmdir|removedirs|truncate)|shutil\.rmtree",),
}
_PATTERNS = {
    reason: re.compile(rf"(?:{'|'.join(names)})(?:\.|$)") for reason, names in _APIS.items()
}

# Methods of pathlib, which are recognised on any object.
DELETING_METHODS = {"unlink", "rmdir"}
WRITING_METHODS = {"write_text", "write_bytes", "touch", "mkdir", "symlink_to", "chmod"}
OPENERS = {"open", "io.open", "codecs.open", "gzip.open"}
# The position of the argument that is written to.
WRITERS = {
    **dict.fromkeys(["hookkit.files.replace", "os.mkdir", "os.makedirs", "os.chmod"], 0),
    **dict.fromkeys(["sqlite3.connect", "shelve.open", "dbm.open", "logging.FileHandler"], 0),
    **dict.fromkeys([f"logging.handlers.{kind}RotatingFileHandler" for kind in ("", "Timed")], 0),
    **dict.fromkeys(["os.replace", "os.rename", "os.symlink", "os.link", "shutil.move"], 1),
    **dict.fromkeys(["shutil.copy", "shutil.copy2", "shutil.copyfile", "shutil.copytree"], 1),
    **dict.fromkeys(["shutil.unpack_archive", "urllib.request.urlretrieve"], 1),
}
# What a path is made from if it is the plugin's own.
OWN_PLACE = re.compile(r"plugin_data$|CLAUDE_PLUGIN_DATA$|^\.self\.data$|^tempfile\.")


def reasons_for(names: set[str]) -> dict[Reason, str]:
    """Each reason that one of these dotted names gives, with that name."""
    return {
        reason: name
        for name in sorted(names)
        for reason, pattern in _PATTERNS.items()
        if pattern.match(name)
    }
