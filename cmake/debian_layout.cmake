# CPack runs this on the staged files, to put them where Debian looks for them.
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)

file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
execute_process(COMMAND gzip -9nr ${share}/man COMMAND_ERROR_IS_FATAL ANY)

# Slim container images delete every documentation file except "copyright".
file(READ ${share}/doc/retrofx/LICENSE licence)
file(READ ${share}/doc/retrofx/NOTICE notice)
file(WRITE ${share}/doc/retrofx/copyright "${licence}\n${notice}")
file(CHMOD ${share}/doc/retrofx/copyright PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
