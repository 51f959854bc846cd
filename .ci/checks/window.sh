#!/usr/bin/env bash
# Plays both games in the real window, with real keys and clicks, and listens to the sound device.
set -euo pipefail
source .ci/install.sh
install_packages xvfb xdotool openbox libxcursor1 libasound2 jq

play=$PWD/target/debug/sameseed-play
sameseed=$PWD/target/debug/sameseed
work=$(mktemp -d)
helpers=()
trap 'kill ${game:+"$game"} "${helpers[@]}" 2>/dev/null; rm -rf "$work"' EXIT
cd "$work"

fail() {
  echo "FAILED: $*" >&2
  cat stderr >&2
  exit 1
}

# Waits up to 20 seconds for a command to succeed.
eventually() {
  for _ in $(seq 200); do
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

# minifb sees a click only if the button is down during a frame.
click() {
  xdotool getactivewindow mousemove --window %1 "$1" "$2" sleep 0.1 mousedown 1 sleep 0.3 mouseup 1 sleep 0.1
}

open_window() {
  "$play" "$@" 2>>stderr 3<&- &
  game=$!
}

close_window() {
  keys alt+F4
  wait "$game" || fail "the window closed with status $?"
  game=
}

# Writes the replay of the game on screen, verifies it, and leaves its last state in "result".
check_replay() {
  rm -rf data/replays
  keys F2
  eventually compgen -G "data/replays/*/*.replay"
  "$sameseed" replay verify data/replays/*/*.replay >/dev/null
  "$sameseed" replay show --json data/replays/*/*.replay >result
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
keys Right Down Down Down 1 2 Down 7 Return
shows Savanna
keys space
shows "Savanna, paused"
keys Tab a 2
click 400 300
keys bracketright bracketright bracketright space
shows "Savanna, ended"
check_replay
expect '.seed == 7 and .tick == 720 and .state.counts[1].added >= 4'
keys Return
shows Savanna
sleep 0.2
close_window
"$sameseed" replay verify data/saves/eco/*.save >/dev/null || fail "closing did not save the world"

echo "Tetris: settings, a line, pause, close, continue, the leaderboard"
open_window
shows Start
keys Right Return Down Down Down Return
shows Settings
# Four columns, so that the first piece, a flat I, clears a line.
keys Down Down Left Left Left Left Left Left Escape Up Up Up Return
shows "New game"
seed=0
until [ "$("$sameseed" tetris deal --seed $seed --count 1)" = I ]; do seed=$((seed + 1)); done
xdotool type Ann
keys Down Down
xdotool type $seed
keys Return
shows Tetris
keys space p
shows "Tetris, paused"
close_window

open_window
shows Start
keys Right Return Down Return
shows "Tetris, paused"
keys Return
eventually drops_until space "Game over"
sleep 1.5
keys Down Down Return
shows Leaderboard
keys Return
shows Replay
close_window
"$sameseed" scores verify >/dev/null
"$sameseed" scores list --json >result
expect '.scores | length == 1 and .[0].name == "Ann" and .[0].lines >= 1'

echo "Two players, on both sets of keys, filling the screen"
rm data/settings.toml
open_window tetris --players 2 --seed 1 --name Ann --fullscreen
shows Tetris
xdotool getactivewindow getwindowgeometry | grep 1440x900 >/dev/null || fail "the screen is not filled"
keys a w e space Right Up slash
eventually drops_until Return "Ann wins"
check_replay
expect '.state.players | .[0].stats.pieces == 1 and all(.hold != null)'
close_window
[ ! -s stderr ] || fail "the window wrote to standard error"

echo "Sound: three tunes, and silence when paused"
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
