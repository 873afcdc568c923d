# See whowins.bash for what the program prints.
function __whowins_complete
    set -l words (commandline --current-process --tokenize --cut-at-cursor)
    set -l last (commandline --current-token --cut-at-cursor)
    for line in ($words[1] help --complete $words[2..] "$last" 2>/dev/null)
        if test "$line" = /
            __fish_complete_path "$last"
        else
            printf '%s\n' $line
        end
    end
end
complete --command whowins --no-files --arguments '(__whowins_complete)'
