#!/usr/bin/env bash
# Plays both games in the real window, with real keys and clicks. Then ends the window in every
# way that might lose a game, and listens to the sound device.
set -euo pipefail
source .ci/install.sh
install_packages xvfb xdotool openbox libxcursor1 libasound2 jq xclip pulseaudio pulseaudio-utils

play=$PWD/target/debug/sameseed-play
sameseed=$PWD/target/debug/sameseed
work=$(mktemp -d)
helpers=()
trap 'kill ${game:+"$game"} ${other_game:+"$other_game"} ${other_server:+"$other_server"} "${helpers[@]}" 2>/dev/null
wait; rm -rf "$work"' EXIT
cd "$work"

fail() {
  echo "FAILED: $*" >&2
  cat stderr >&2
  exit 1
}

# Waits for a command to succeed. A loaded machine may need much of the 90 seconds.
eventually() {
  local deadline=$((SECONDS + 90))
  while ((SECONDS < deadline)); do
    if "$@" >/dev/null 2>&1; then return; fi
    sleep 0.1
  done
  fail "$* (the title is \"$(xdotool getactivewindow getwindowname)\")"
}

is_titled() { [ "$(xdotool getactivewindow getwindowname)" = "$1 – sameseed" ]; }
shows() { eventually is_titled "$1"; }
keys() { xdotool key --delay 20 "$@"; }
drops_until() { is_titled "$2" || ! keys "$1"; }
expect() { jq --exit-status "$1" result >/dev/null || fail "not $1 in $(head -c 2000 result)"; }

# The button comes up at once, as under a touchpad's tap.
click() { xdotool getactivewindow mousemove --window %1 "$1" "$2" click --repeat "${3:-1}" --delay 1 1; }
is_sized() { xdotool getactivewindow getwindowgeometry | grep "$1"; }
has_copied() { [ "$(xclip -out -selection clipboard)" = "$1" ]; }

open_window() {
  # Whatever started this script, the window must not inherit a signal as ignored.
  env --default-signal "$play" "$@" 2>>stderr 3<&- &
  game=$!
}

has_ended() { ! kill -0 "$1"; }

# Waits for the window to end with this status. 128 + N means that signal N ended it.
ends_with() {
  local status=0
  eventually has_ended "$game"
  wait "$game" || status=$?
  game=
  [ "$status" = "$1" ] || fail "the window ended with status $status, not $1"
}

close_window() {
  keys alt+F4
  ends_with 0
}

# Writes the replay of the game on screen, verifies it, and leaves its last state in "result".
check_replay() {
  rm -rf data/replays
  keys F2
  eventually compgen -G "data/replays/*/*.replay"
  "$sameseed" replay verify data/replays/*/*.replay >/dev/null
  "$sameseed" replay show --json data/replays/*/*.replay >result
}

# Whether the game on screen has got past this tick.
is_past() {
  rm -rf data/replays
  keys F2
  eventually compgen -G "data/replays/*/*.replay"
  "$sameseed" replay show --json data/replays/*/*.replay | jq --exit-status ".tick > $1"
}

# Verifies the one file in a folder, and leaves its last state in "result".
check_only_file_in() {
  local files=("$1"/*)
  [ "${#files[@]}" = 1 ] || fail "$1 holds ${files[*]}"
  "$sameseed" replay verify "${files[0]}" >/dev/null || fail "$1 holds no sound game"
  "$sameseed" replay show --json "${files[0]}" >result
}

# Starts a game that does not end by itself for minutes, in an empty data folder.
start_game() {
  rm -rf data
  if [ "$1" = eco ]; then
    open_window eco classic --seed 1 --set end.when_predators_gone=false --set end.seconds=3600
    shows Savanna
  else
    open_window tetris --seed 1
    shows Tetris
  fi
  eventually is_past 0
}

touch stderr
Xvfb -noreset -displayfd 1 -screen 0 1440x900x24 >display 2>/dev/null &
helpers+=($!)
eventually test -s display
DISPLAY=":$(cat display)"
export DISPLAY SAMESEED_DATA_DIR=$work/data XDG_CONFIG_HOME=$work
openbox --startup "touch $work/managed" >/dev/null 2>&1 &
helpers+=($!)
eventually test -e managed
# No sound device, and an input method that is not running: neither may trouble the window.
touch silent.conf
export ALSA_CONFIG_PATH=$work/silent.conf PULSE_SERVER=unix:$work/none XMODIFIERS=@im=absent

echo "The savanna: start, pause, add animals, end, restart"
open_window
shows Start
click 350 300
shows "Set up the savanna"
# The classic scenario, for 12 seconds, with seed 7.
keys Right Down Down Down Down 1 2 Down 7 Return
shows Savanna
keys space
shows "Savanna, paused"
keys ctrl+c
eventually has_copied 7
# Twenty clicks, each of which adds a deer.
keys 2
click 400 300 20
# Within one frame, keys come before clicks. So this waits until the window has seen them.
eventually is_past -1
keys Tab a
keys bracketright bracketright bracketright space
shows "Savanna, ended"
check_replay
expect '.seed == 7 and .tick == 720 and .state.counts[0].added == 40 and .state.counts[1].added >= 3'
keys Return
shows Savanna
eventually is_past 0
close_window
"$sameseed" replay verify data/saves/eco/*.save >/dev/null || fail "closing did not save the world"

echo "Tetris: settings, a line, pause, close, continue, the leaderboard"
open_window
shows Start
keys Right Return Down Right Right Return
shows Settings
# Four columns, so that the first piece, a flat I, clears a line.
keys Down Down Left Left Left Left Left Left Escape Left Left Up Return
shows "New game"
seed=0
until [ "$("$sameseed" tetris deal --seed $seed --count 1)" = I ]; do seed=$((seed + 1)); done
# A name that no key can type.
printf 玩家 | xclip -selection clipboard 2>/dev/null
eventually has_copied 玩家
keys ctrl+v
keys Down Down
xdotool type $seed
keys Return
shows Tetris
keys space p
shows "Tetris, paused"
close_window

open_window
shows Start
keys Right Return Right Right Right Return
shows "Tetris, paused"
keys Return
shows Tetris
eventually drops_until space "Game over"
sleep 3
keys Down Return
shows Leaderboard
keys Return
shows Replay
close_window
"$sameseed" scores verify >/dev/null
"$sameseed" scores list --json >result
expect '.scores | length == 1 and .[0].name == "玩家" and .[0].lines >= 1'

echo "Two players, on both sets of keys, filling the screen"
rm data/settings.toml
open_window tetris --players 2 --seed 1 --name Ann --fullscreen
shows Tetris
eventually is_sized 1440x900
keys a w e space Right Up slash
eventually drops_until Return "Ann wins"
check_replay
expect '.state.players | .[0].stats.pieces == 1 and all(.hold != null)'
keys F11
eventually is_sized 1280x720
keys F10
shows Start
close_window
[ ! -s stderr ] || fail "the window wrote to standard error"

echo "Signals save the game, and then end the process"
for kind in eco tetris; do
  for signal in TERM INT HUP; do
    start_game $kind
    kill -s $signal "$game"
    ends_with $((128 + $(kill -l $signal)))
    check_only_file_in data/saves/$kind
  done
done

echo "A second signal ends it at once, while the save waits for the data folder's lock"
start_game tetris
exec 4>data/.lock
flock 4
kill -s TERM "$game"
sleep 1
kill -0 "$game" || fail "the window did not wait to save"
signal_again() { has_ended "$game" || ! kill -s TERM "$game"; }
eventually signal_again
ends_with 143
exec 4>&-

echo "A killed window and a lost X server both leave an autosave to go on from"
# The second window has a server of its own, so that both wait for their autosave at once.
Xvfb -displayfd 1 -screen 0 1440x900x24 >other-display 2>/dev/null &
other_server=$!
eventually test -s other-display
DISPLAY=":$(cat other-display)" "$play" tetris --seed 1 --data-dir other-data 2>/dev/null &
other_game=$!
start_game eco
keys space
shows "Savanna, paused"
eventually compgen -G "other-data/autosaves/tetris/*.save"
kill "$other_server"
eventually has_ended "$other_game"
other_game='' other_server=''
eventually compgen -G "data/autosaves/eco/*.save"
kill -s KILL "$game"
ends_with 137

# Takes the keys that load the autosave, and the one that resumes the game.
go_on_from_autosave() {
  local kind=$1 title=$2 resume=$3 autosaved
  shift 3
  check_only_file_in "data/autosaves/$kind"
  autosaved=$(jq .tick result)
  open_window
  shows Start
  keys "$@"
  shows "$title, paused"
  keys "$resume"
  eventually is_past "$autosaved"
  close_window
  check_only_file_in "data/saves/$kind"
  expect ".seed == 1 and .tick > $autosaved"
  [ -z "$(ls "data/autosaves/$kind")" ] || fail "the autosave outlived the save that holds it"
}
go_on_from_autosave eco Savanna space Return Up Return Return
rm -rf data
mv other-data data
go_on_from_autosave tetris Tetris Return Right Return Right Right Right Return
[ ! -s stderr ] || fail "the window wrote to standard error"

echo "A data folder that fills up or cannot be written: the game goes on, and the loss is told"
start_game tetris
keys F5
eventually compgen -G "data/saves/tetris/*.save"
check_only_file_in data/saves/tetris
eventually is_past "$(jq .tick result)"
cp data/saves/tetris/*.save earlier.save
# From now on no file can grow past 300 bytes. That is room for the message, but not for a save.
prlimit --pid "$game" --fsize=300
keys F5 p
shows "Tetris, paused"
keys alt+F4
ends_with 1
grep --quiet "The game was not saved" stderr || fail "a failed save was not reported"
cmp data/saves/tetris/*.save earlier.save || fail "a failed save harmed the earlier one"

: >stderr
open_window eco classic --data-dir earlier.save/data
shows Savanna
keys space
shows "Savanna, paused"
keys period space
shows Savanna
kill -s TERM "$game"
ends_with 143
grep --quiet "The game was not saved" stderr || fail "a failed save was not reported"

echo "Sound: three tunes, and silence when paused"
rm -rf data
mkfifo speaker
exec 3<>speaker
echo "pcm.default { type file; file \"$work/speaker\"; format raw; slave.pcm { type null } }" >pipe.conf
ALSA_CONFIG_PATH=$work/pipe.conf open_window tetris
shows Tetris
listen() { timeout 20 head -c "$1" <&3 || fail "nothing reached the sound device"; }
heard=()
for _ in 1 2 3 4; do
  keys F3
  sleep 0.5
  listen 400000 >/dev/null
  [ "$(listen 100000 | tr -d '\0' | wc -c)" = 0 ] || fail "paused music can be heard"
  keys F4
  sleep 0.5
  listen 600000 | tr -d '\0' >tune
  heard+=("$(head -c 100000 tune | cksum)")
done
[ "$(printf '%s\n' "${heard[@]:0:3}" | sort -u | grep -c ' 100000$')" = 3 ] || fail "the tunes are alike: ${heard[*]}"
[ "${heard[3]}" = "${heard[0]}" ] || fail "the fourth tune is not the first again"
# The sound thread may be waiting for this script to listen, and would keep the window open.
kill -s KILL "$game"
ends_with 137

echo "A sound server that dies and comes back is found again"
serve_sound() {
  rm -f sound-socket
  HOME=$work XDG_RUNTIME_DIR=$work pulseaudio -n --exit-idle-time=-1 --use-pid-file=no \
    -L "module-native-protocol-unix auth-anonymous=1 socket=$work/sound-socket" -L module-null-sink 2>/dev/null &
  other_server=$!
}
is_heard() { [ "$(timeout 1 parec --device null.monitor --latency-msec 50 | tr -d '\0' | wc -c)" -gt 1000 ]; }
export PULSE_SERVER=unix:$work/sound-socket
rm -rf data
open_window tetris
for _ in 1 2; do
  serve_sound
  eventually is_heard
  kill -s KILL "$other_server"
  wait "$other_server" 2>/dev/null || true
done
other_server=''
close_window
