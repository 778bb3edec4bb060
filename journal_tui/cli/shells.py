"""The completion script of each shell, and our answer when it asks.

Click's own scripts put a name on bash's line unquoted, and cut one at a comma in fish. Ours hand over the
line as typed, and get back a line that says `names`, `file` or `dir`, then a line for each name.
"""

import re
from typing import NamedTuple

import click

SCRIPTS = {
    "bash": r"""
_journal_tui_complete() {
    local kind name
    COMPREPLY=()
    {
        IFS= read -r kind
        while IFS= read -r name; do COMPREPLY+=("$name"); done
    } < <(_JOURNAL_TUI_COMPLETE=bash "$1" "${COMP_LINE:0:COMP_POINT}" "$2" 2>/dev/null </dev/null)
    case $kind in
        file) compopt -o default 2>/dev/null ;;
        dir) compopt -o dirnames 2>/dev/null ;;
    esac
    return 0
}
complete -o nosort -F _journal_tui_complete journal-tui 2>/dev/null ||
    complete -o default -F _journal_tui_complete journal-tui  # before bash 4.4
""",
    "zsh": r"""
#compdef journal-tui
_journal_tui_complete() {
    local line="${(j: :)words[1,CURRENT]}" answer
    local -a names notes shown
    local -a lines=("${(@f)$(_JOURNAL_TUI_COMPLETE=zsh journal-tui "$line" 2>/dev/null </dev/null)}")
    case $lines[1] in
        file) compset -P '--*='; _files; return ;;
        dir) compset -P '--*='; _files -/; return ;;
    esac
    for answer in "${(@)lines[2,-1]}"; do
        names+=("${answer%%$'\t'*}")
        shown+=("${answer/$'\t'/  -- }")
        [[ $answer == *$'\t'* ]] && notes=(-l)
    done
    compadd -U -V journal-tui $notes -d shown -a names
}
if [[ $zsh_eval_context[-1] == loadautofunc ]]; then
    _journal_tui_complete "$@"
else
    (( $+functions[compdef] )) || { autoload -Uz compinit && compinit }
    compdef _journal_tui_complete journal-tui
fi
""",
    "fish": r"""
function _journal_tui_complete
    set -l line (commandline -cp | string collect)
    set -l lines (env _JOURNAL_TUI_COMPLETE=fish journal-tui "$line" 2>/dev/null </dev/null)
    set -l word (commandline -ct)
    set -l option (string match -r -- '^--[^=]*=' "$word")
    set -l path (string replace -r -- '^--[^=]*=' '' "$word")
    switch "$lines[1]"
        case file
            printf '%s\n' "$option"(__fish_complete_path "$path")
        case dir
            printf '%s\n' "$option"(__fish_complete_directories "$path")
        case names
            printf '%s\n' $lines[2..-1]
    end
end
complete --erase --command journal-tui
complete --no-files --keep-order --command journal-tui --arguments '(_journal_tui_complete)'
""",
}

# What a backslash escapes inside each kind of quotes. Outside them it escapes anything.
_ESCAPED = {"'": "", '"': '"\\$`'}
_ESCAPED_IN_FISH = {"'": "'\\", '"': '"\\$'}
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


class _Line(NamedTuple):
    words: list[str]
    """Without their quoting. The last is the one being typed, and may be empty."""
    open_quote: str


def answer(root: click.Command, shell: str, typed: str = "", replaced: str = "") -> str:
    """`typed` is the command up to the cursor. Bash will replace only its end, `replaced`."""
    from click.shell_completion import ShellComplete

    *before, word = _read(typed, shell).words
    while before and re.match(r"\w+=", before.pop(0)):  # variables, then the program's own name
        pass
    found = ShellComplete(root, {}, "journal-tui", "").get_completions(before, word)
    if kind := next((item.type for item in found if item.type != "plain"), None):
        return f"{kind}\n"
    option = word[: word.find("=") + 1] if word.startswith("-") else ""
    offers = {option + item.value: item.help for item in found if not _CONTROL.search(item.value)}
    if word == "=":  # which click takes for the sign after an option
        offers = {name: note for name, note in offers.items() if name.startswith(word)}
    if shell == "bash":
        kept = _read(typed.removesuffix(replaced), shell)
        lines = [_for_bash(name[len(kept.words[-1]) :], kept.open_quote) for name in offers]
    else:
        lines = [f"{name}\t{' '.join(note.split())}" if note else name for name, note in offers.items()]
    return "".join(f"{line}\n" for line in ["names", *lines])


def _read(typed: str, shell: str) -> _Line:
    """Takes the quoting off a line that may end anywhere. Nothing in it is expanded or run."""
    escaped = _ESCAPED_IN_FISH if shell == "fish" else _ESCAPED
    words, quote, begun = [""], "", False
    characters = iter(enumerate(typed, 1))
    for after, character in characters:
        if not quote and character in " \t\n":
            words += [""] if begun else []
            begun = False
            continue
        begun = True
        following = typed[after : after + 1]
        if character == "\\" and (not quote or (escaped[quote] and following in escaped[quote])):
            words[-1] += following.strip("\n")
            next(characters, None)
        elif character == quote or (not quote and character in "'\""):
            quote = "" if quote else character
        else:
            words[-1] += character
    return _Line(words, quote)


def _for_bash(text: str, quote: str) -> str:
    """Bash puts it on the line as it stands, after the quote that the writer has opened, if any."""
    if not quote:
        return re.sub(r"[^\w.,/+%\x80-\U0010ffff-]", r"\\\g<0>", text)
    if quote == "'":
        text = text.replace("'", "'\\''")
    else:
        text = re.sub(r'["\\$`]', r"\\\g<0>", text).replace("!", '"\\!"')
    # Readline takes a quote at either end for the writer's opening one, or for the one that it would add.
    return (quote if text.startswith(quote) else "") + text + (quote if text.endswith(quote) else "")
