# Sourced by ./run and ./check: sets $uv, installing uv inside the checkout if the machine has none.
if command -v uv >/dev/null 2>&1; then
  uv=uv
else
  uv="$root/.uv/bin/uv"
  if [ ! -x "$uv" ]; then
    echo "Installing uv into .uv (once)..." >&2
    # Some systems ship Python with pip but no venv, and some the other way round.
    python3 -m pip install --quiet --target "$root/.uv" uv >/dev/null 2>&1 ||
      { python3 -m venv --clear "$root/.uv" && "$root/.uv/bin/pip" install --quiet uv; } >&2 ||
      { echo "Could not install uv. Install it (https://docs.astral.sh/uv/) and try again." >&2; exit 1; }
  fi
fi
