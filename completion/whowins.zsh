#compdef whowins
# See whowins.bash for what the program prints.
local -a found
found=(${(f)"$(${words[1]} help --complete "${(@Q)words[2,CURRENT]}" 2>/dev/null)"})
if [[ ${found[-1]} == / ]]; then
    found[-1]=()
    compset -P '*=@'
    _files
fi
compadd -S '' -- ${(M)found:#*[=:]}
compadd -- ${found:#*[=:]}
