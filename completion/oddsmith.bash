# Bash completion for oddsmith. The program itself lists the candidates.
_oddsmith() {
    local typed=${COMP_WORDS[COMP_CWORD]} words=() line i
    # Bash makes a word of each equals sign, so those are joined up again.
    for ((i = 1; i <= COMP_CWORD; i++)); do
        if [[ ${#words[@]} -gt 0 && (${COMP_WORDS[i]} == = || ${COMP_WORDS[i - 1]} == =) ]]; then
            words[-1]+=${COMP_WORDS[i]}
        else
            words+=("${COMP_WORDS[i]}")
        fi
    done
    COMPREPLY=()
    [[ ${words[-1]} == *=* ]] && return
    while IFS= read -r line; do
        if [[ $line == $'\t' ]]; then
            compopt -o filenames 2>/dev/null
            mapfile -t -O ${#COMPREPLY[@]} COMPREPLY < <(compgen -f -- "$typed")
        else
            COMPREPLY+=("${line%%$'\t'*}")
        fi
    done < <("$1" __complete "${words[@]}" 2>/dev/null)
    [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace 2>/dev/null
    return 0
}
complete -F _oddsmith oddsmith
