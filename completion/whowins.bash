# shellcheck shell=bash
# `whowins help --complete WORD...` prints what the last word may become, a line each. A last line
# of "/" says that it may be a file too.
_whowins() {
    local words line
    # Bash breaks its own words at '=' and ':', which are common here.
    read -ra words <<<"${COMP_LINE:0:COMP_POINT}"
    [[ ${COMP_LINE:COMP_POINT-1:1} == [[:space:]] ]] && words+=("")
    local last=${words[-1]}
    local kept=${last%"${last##*[=:]}"}

    COMPREPLY=()
    while IFS= read -r line; do
        if [[ $line == / ]]; then
            local path=${last#"$kept"}
            local mark=${path%"${path#@}"}
            compopt -o filenames 2>/dev/null
            mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -P "$mark" -- "${path#@}")
        else
            COMPREPLY+=("${line#"$kept"}")
        fi
    done < <("$1" help --complete "${words[@]:1}" 2>/dev/null)
    if [[ ${#COMPREPLY[@]} == 1 && ${COMPREPLY[0]} == *[=:] ]]; then
        compopt +o filenames -o nospace 2>/dev/null
    fi
    return 0
}
complete -F _whowins whowins
