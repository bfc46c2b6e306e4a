#compdef inkfield
# Zsh completion for inkfield. Commands and flags come from the program itself.
local program=$words[1] command=$words[2] before=$words[CURRENT-1]
if ((CURRENT == 2)); then
  compadd -- --help --version $("$program" --words)
elif [[ $words[CURRENT] == -* ]]; then
  compadd -- $("$program" --words "$command")
elif [[ $before == --view ]]; then
  compadd ink travel coats age setup target
elif [[ $before == --machine || ($before == --port && $command != studio) ]]; then
  compadd -- $("$program" machine list 2>/dev/null | cut -d ' ' -f 1)
elif [[ $before == machine ]]; then
  compadd setup list status up down home off frame
elif [[ $before == calibrate ]]; then
  compadd pen registration
elif [[ $before == new ]]; then
  compadd -- $("$program" new | cut -d ' ' -f 1)
else
  _files
fi
