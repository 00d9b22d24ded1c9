#!/usr/bin/env bash
# The schedule for all the weights. To train from nothing, delete engine/weights/*.xz first.
# Only the last two steps repeat exactly, given the weights that they start from. The others ran with an
# earlier search and trainer, so a rerun gives other weights than those shipped.
set -euo pipefail
cd "$(dirname "$0")/.."
weights=engine/weights
train() { uv run python -m tools.train "$@"; }
briefly() { train "$@" --nodes 200 --rate 0.08 --pairs 50; }
refine() { train "$@" --nodes 300 --rate 0.01; }

train english --rounds 12 --games 2500 --nodes 400
train international --rounds 8 --games 800 --nodes 300
train international --start $weights/international.xz --rounds 8 --games 4000 --nodes 400 --seed 2
train nigerian --start $weights/international.xz --rounds 5 --games 3000 --nodes 400
# A capture that can be forced is never declined, so english-huff would play the very same games.
cp $weights/english.xz $weights/english-huff.xz
cp $weights/nigerian.xz $weights/nigerian-expert.xz

briefly brazilian --rounds 5 --games 800
briefly russian --start $weights/brazilian.xz --rounds 2 --games 800
briefly frisian --rounds 4 --games 400
briefly frysk --start $weights/frisian.xz --rounds 3 --games 500
briefly antidraughts --rounds 5 --games 400
briefly breakthrough --start $weights/international.xz --rounds 2 --games 600
briefly american-pool --start $weights/russian.xz --rounds 2 --games 600
briefly losing --rounds 4 --games 600
briefly pool --start $weights/english.xz --rounds 2 --games 300
briefly turkish --rounds 3 --games 300
briefly spanish --rounds 4 --games 600
briefly portuguese --start $weights/spanish.xz --rounds 1 --games 800
briefly czech --rounds 4 --games 500
briefly italian --rounds 4 --games 400

refine nigerian --start $weights/nigerian.xz --rounds 2 --games 12000 --pairs 500 --seed 4
refine nigerian-expert --start $weights/nigerian.xz --rounds 1 --games 6000 --pairs 600 --seed 5
