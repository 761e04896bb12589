/** The shell functions that a rewritten command calls. They are POSIX, because dash may lack `pipefail`. */

/** On one line, so that the shell's messages keep the line numbers of the command as it was written. */
const oneLine = (source: string): string => `${source.trim().replace(/\n\s*/g, " ")} `;

/**
 * Each stage of a pipe reports a line, `NUMBER CODE [MORE]`, and `_opc_result` exits as the last one that failed.
 *
 * - `_opc_pause` switches `set -e` off, so that a stage that fails still reports. `_opc_resume` puts that and `$?` back.
 * - `_opc_writer` excuses death by SIGPIPE, and the code that means "nothing found".
 * - `_opc_reader` adds MORE if input was left unread. The stages before it were then cut off, and are excused.
 */
export const PIPE_FUNCTIONS = oneLine(`
  _opc_pause() { _opc_last=$?; _opc_flags=$-; set +e; };
  _opc_resume() { case $_opc_flags in *e*) set -e;; esac; return "$_opc_last"; };
  _opc_writer() { set -- "$?" "$1"; case $1 in 141|"$2") return 0;; esac; return "$1"; };
  _opc_report() { echo "$1 $?"; };
  _opc_reader() { echo "$1 $? $(dd bs=1 count=1 2>/dev/null | od -An -tu1)"; };
  _opc_result() {
    _opc_left=$1; _opc_at=0; _opc_code=0; _opc_cut=0;
    while [ "$_opc_left" -gt 0 ]; do
      IFS=' ' read -r _opc_n _opc_c _opc_more || return 1;
      if [ "$_opc_c" != 0 ] && [ "$_opc_n" -gt "$_opc_at" ]; then _opc_at=$_opc_n; _opc_code=$_opc_c; fi;
      if [ -n "$_opc_more" ] && [ "$_opc_n" -gt "$_opc_cut" ]; then _opc_cut=$_opc_n; fi;
      _opc_left=$((_opc_left - 1));
    done;
    [ "$_opc_at" -lt "$_opc_cut" ] || return "$_opc_code";
  };
`);

/**
 * `set -e` overlooks a failure before `&&`. `_opc_fail` notes it, and `_opc_stop` repeats it after the list as a plain
 * command, which `set -e` does act on. Where that is off, `_opc_again` gives the list's own exit code back.
 */
export const LIST_FUNCTIONS = oneLine(`
  _opc_fail() { _opc_failed=$?; return "$_opc_failed"; };
  _opc_stop() { _opc_last=$?; set -- "\${_opc_failed:-0}"; _opc_failed=; return "$1"; };
  _opc_again() { return "$_opc_last"; };
`);

/**
 * A command of one line goes on after a failure, as what follows may clean up. `_opc_note` remembers the first failure,
 * and `_opc_end` gives it where the shell or subshell would otherwise end well.
 */
export const SEQUENCE_FUNCTIONS = oneLine(`
  _opc_note() { set -- "$?"; _opc_noted=\${_opc_noted:-$1}; return "$1"; };
  _opc_end() { set -- "$?"; [ "$1" = 0 ] || return "$1"; return "\${_opc_noted:-0}"; };
`);

/** The `sh` of macOS is bash 3.2, whose `set -e` overlooks a failed `[[ ]]` or `(( ))`. This repeats it as a plain command. */
export const TEST_FUNCTIONS = oneLine(`
  _opc_false() { return "$?"; };
`);
