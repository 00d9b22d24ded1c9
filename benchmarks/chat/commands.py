"""Every chat command and the main buttons, against a move, and on the large database against a new one.

A step is timed from the platform's event until the last message of its answer has arrived.
"""

from functools import partial
from statistics import median

from benchmarks.chat import scenes
from benchmarks.chat.clubs import open_clubs
from benchmarks.chat.script import Script
from benchmarks.figures import Figure
from bot.commands import COMMANDS


async def play_evening(scripts, evening):
    """The scripts take turns, scene by scene, so that a busy machine slows all alike."""
    for setting, scene in evening:
        for script in scripts:
            script.setting = setting
            await scene(script)


async def measure(inputs, folder):
    """For each platform, the times on the new database and on the large one."""
    await inputs.large(folder / "large.db")
    async with (
        open_clubs(folder / "new.db", inputs.now) as new,
        open_clubs(folder / "large.db", inputs.now) as large,
    ):
        pairs = {platform: (Script(new[platform]), Script(large[platform])) for platform in new}
        scripts = [script for pair in pairs.values() for script in pair]
        # Once untimed, to start the workers and fill the caches of pictures.
        await play_evening(scripts[:1], scenes.evening())
        assert scripts[0].commands == COMMANDS.keys(), f"No case for {COMMANDS.keys() - scripts[0].commands}"
        scripts[0].times.clear()
        for _ in range(inputs.scale.rounds):
            await play_evening(scripts, scenes.evening())
        await play_evening(scripts, [("", partial(scenes.large_file, size=inputs.scale.chat_file))])
    return {platform: [script.times for script in pair] for platform, pair in pairs.items()}


def figures(inputs):
    for platform, pair in inputs.run(measure).items():
        new, large = ({name: 1000 * median(series) for name, series in times.items()} for times in pair)
        for name in new:
            yield Figure(f"{platform}: {name}, against a move", new[name], new["A move"], "ms")
            yield Figure(f"{platform}: {name}, large database against new", large[name], new[name], "ms")
