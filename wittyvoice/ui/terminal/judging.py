"""What `wittyvoice judge` prints: a line a file, in words or as JSON."""

import json
from collections.abc import Iterable
from contextlib import nullcontext

from wittyvoice.application.judging import judge_file
from wittyvoice.application.listening import recogniser_for
from wittyvoice.application.player import Player
from wittyvoice.audio.files import AudioFileError
from wittyvoice.judgement import Judgement
from wittyvoice.kit.language import in_english, tr
from wittyvoice.ui.wording.verdicts import reason_text


def show_judgements(
    player: Player, files: Iterable[str], expect: str | None, rules: str, as_json: bool
) -> bool:
    """Returns whether every file could be judged."""
    recogniser, all_judged = recogniser_for(player), True
    if recogniser.notice:
        player.warn(recogniser.notice)
    for file in files:
        try:
            with in_english() if as_json else nullcontext():
                judged = judge_file(file, recogniser, expect, rules, reason_text, player.settings.wait_s)
        except AudioFileError as error:
            all_judged = False
            player.warn(f"wittyvoice: {error}")
            if as_json:
                print(json.dumps({"file": file, "error": error.reason}), flush=True)
            continue
        fields = {name: value for name, value in vars(judged).items() if name != "reason"}
        print(json.dumps({"file": file, **fields}) if as_json else f"{file}: {described(judged)}", flush=True)
    return all_judged


def described(judged: Judgement) -> str:
    if not judged.speech:
        parts = [tr("no speech")]
    else:
        time_ms = judged.reaction_ms or judged.onset_ms
        if judged.heard:
            parts = [tr("{call} at {time:.0f} ms", call=judged.heard.upper(), time=time_ms), *judged.flags]
        else:
            parts = [tr("no call word at {time:.0f} ms", time=time_ms), *judged.flags]
        parts += [] if judged.sure else [tr("unsure")]
    ruling = f" -> {judged.verdict}" if judged.verdict else ""
    return ", ".join(parts) + ruling + (f" ({judged.reason})" if judged.reason else "")
