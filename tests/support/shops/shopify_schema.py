"""Shopify's published schema, which npm downloads once into the user's cache."""

import gzip
import json
import shutil
import subprocess
import tarfile
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import graphql
import pytest
from platformdirs import user_cache_path

from core.shops.shopify.queries import VERSION

PACKAGE = "@shopify/dev-mcp@1.16.0"


@cache
def schema():
    cached = user_cache_path("throughline", ensure_exists=True) / f"shopify-admin-{VERSION}.json.gz"
    if not cached.exists():
        if shutil.which("npm") is None:
            pytest.skip("npm is needed to fetch Shopify's published schema")
        with TemporaryDirectory(dir=cached.parent) as folder:
            subprocess.run(["npm", "pack", "--silent", PACKAGE], cwd=folder, check=True, stdout=subprocess.DEVNULL)
            with tarfile.open(next(Path(folder).glob("*.tgz"))) as package:
                content = package.extractfile(f"package/dist/data/admin_{VERSION}.json.gz").read()
            (fetched := Path(folder, "schema")).write_bytes(content)
            fetched.replace(cached)
    return graphql.build_client_schema(json.loads(gzip.decompress(cached.read_bytes()))["data"], assume_valid=True)
