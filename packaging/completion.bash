# Bash completion for inkfield. Commands and flags come from the program itself.
_inkfield() {
  local program=$1 word=$2 before=$3 command=${COMP_WORDS[1]} choices=
  if ((COMP_CWORD == 1)); then
    choices="--help --version $("$program" --words)"
  elif [[ $word == -* ]]; then
    choices=$("$program" --words "$command")
  elif [[ $before == --view ]]; then
    choices='ink travel coats age setup target'
  elif [[ $before == --machine || ($before == --port && $command != studio) ]]; then
    choices=$("$program" machine list 2>/dev/null | cut -d ' ' -f 1)
  elif [[ $before == machine ]]; then
    choices='setup list status up down home off frame'
  elif [[ $before == calibrate ]]; then
    choices='pen registration'
  elif [[ $before == new ]]; then
    choices=$("$program" new | cut -d ' ' -f 1)
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _inkfield inkfield
