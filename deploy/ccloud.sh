#!/usr/bin/env bash
# Makes a CockroachDB Cloud cluster on the Basic plan, with a user and a database for Throughline.
set -euo pipefail

if [ $# -ne 2 ]; then
  echo "Usage: [CLOUD=GCP] [REGION=us-central1] [SPEND_LIMIT=0] $0 CLUSTER CIDR" >&2
  echo "CIDR is the network that Throughline connects from, such as 203.0.113.7/32." >&2
  exit 2
fi
cluster=$1
network=$2

if ! command -v ccloud > /dev/null; then
  echo "Install ccloud and run \`ccloud auth login\` first." >&2
  exit 1
fi

# Each step is shown, so that after a failure the rest can be run by hand.
set -x
ccloud cluster create basic "$cluster" "${REGION:-us-central1}" --cloud "${CLOUD:-GCP}" --spend-limit "${SPEND_LIMIT:-0}"
ccloud cluster user create "$cluster" throughline # asks for a password
ccloud cluster database create "$cluster" throughline
ccloud cluster networking allowlist create "$cluster" "$network" --sql
ccloud cluster sql --connection-url "$cluster"
set +x

cat << 'NEXT'

With the host from the address above and the password that you chose (percent-encoded), set

  DATABASE_URL=postgresql://throughline:PASSWORD@HOST:26257/throughline?sslmode=verify-full&sslrootcert=/etc/ssl/certs/ca-certificates.crt

Then run `throughline migrate` and `throughline doctor`.
If the cluster's allowlist holds 0.0.0.0/0, remove that entry in the Cloud console.
NEXT
