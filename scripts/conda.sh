# shellcheck shell=bash
# For the other scripts to source, at the top of the checkout.

wants_conda() { [[ ${THRONG_PACKAGES:-} == conda ]] || ! command -v apt-get >/dev/null; }

conda_program() {
  type -P micromamba || type -P mamba || type -P conda ||
    { echo "setup: there is no apt here, so install micromamba, mamba or conda first" >&2 && return 1; }
}

# The copy marks an environment that is whole and up to date.
make_conda_environment() {
  cmp --silent environment.yml .conda/environment.yml && return
  local conda
  conda=$(conda_program)
  rm -rf .conda
  "$conda" env create --yes --prefix "$PWD/.conda" --file environment.yml
  cp environment.yml .conda/
}

# Usage: enter_environment SCRIPT ARGUMENT...
# If the packages are conda's and this shell is outside their environment, the script starts again inside it.
enter_environment() {
  wants_conda && [[ ${CONDA_PREFIX:-} != "$PWD/.conda" ]] || return 0
  make_conda_environment
  local conda
  conda=$(conda_program)
  # Plain conda holds back a command's output unless it is told not to.
  [[ $conda == */conda ]] && exec "$conda" run --no-capture-output --prefix "$PWD/.conda" "$@"
  exec "$conda" run --prefix "$PWD/.conda" "$@"
}
