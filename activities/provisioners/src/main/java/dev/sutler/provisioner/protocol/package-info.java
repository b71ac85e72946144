/**
 * The protocol between a worker and the shell on a host. Nothing is installed there: the scripts
 * that answer are this package's resources, and they travel with the requests.
 *
 * <p><b>Requests.</b> A {@link HostRequest} goes to the shell's standard input, written by {@link
 * PosixEncoder} or {@link PowerShellEncoder}. The shell runs none of it unless all of it arrives.
 *
 * <p><b>Answers.</b> A {@link HostMessage} is a line on standard output: the byte 0x1E, a random
 * mark that belongs to this shell, a space, a word, and that word's details. {@link MessageScanner}
 * finds these lines among the plain bytes, which are a log, a listing or a command's complaint.
 *
 * <p><b>Files.</b> Each target has a folder on its host, which the scripts call {@code $visit}. An
 * attempt is the files there that start with its id. {@code .claim} (a {@link Claim}) is made by
 * the one process that may run it, so it runs at most once. {@code .verdict} (a {@link Verdict})
 * says how it ended. {@code .out} and {@code .err} hold its output, each closed by a marked line
 * with the verdict. {@code common.sh} and {@code common.ps1} list the rest. A worker may resume an
 * attempt that an older version started, so these files do not change.
 *
 * <p><b>Sudo.</b> A target with a sudo user starts each shell with a {@link HostRequest.Handshake}.
 * All the rest is then the same, in a folder that belongs to that user.
 *
 * <p>Two answers are listings in plain bytes: {@link LoginSources} and {@link HostKeyListing}.
 *
 * <p>A command that succeeds:
 *
 * <pre>
 * worker                   host
 * OpenFolder               BEGUN, LOGIN_SOURCES_FOLLOW, FolderOpened
 * InFolder(Follow)         BEGUN
 * Poll                     LogFollows, bytes, LOG_PAUSED, Status(RUNNING)
 * Poll                     LogFollows, bytes, LOG_PAUSED, Status(GONE, Exited(0))
 * InFolder(RemoveFolder)   BEGUN, FOLDER_REMOVED
 * </pre>
 *
 * <p>After a broken connection, the worker sends {@code Follow} again with the offsets that it has
 * reached. The claim keeps the command from starting twice.
 */
@NullMarked
package dev.sutler.provisioner.protocol;

import org.jspecify.annotations.NullMarked;
