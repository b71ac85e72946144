# What runner.sh does for a local command with no interpreter, timeout, unless or capture, in two
# processes instead of five. It keeps the same files, which common.sh describes.
use strict;
use POSIX qw(O_APPEND O_CREAT O_EXCL O_WRONLY WNOHANG);

my $lost;

sub first_line {
  open(my $file, '<', $_[0]) or return '';
  <$file> =~ s/\n//r;
}

sub create {
  sysopen(my $file, $_[0], O_WRONLY | O_CREAT | $_[1]) or return;
  $file;
}

sub keep {
  my ($file, $bytes) = @_;
  $lost ||= !$file || syswrite($file, $bytes) != length $bytes;
}

sub claim {
  my ($at) = @_;
  my $born = (split ' ', first_line("/proc/$$/stat") =~ s/.*\) //sr)[19];
  my $claim = create("$at.claim", O_EXCL);
  return if !$claim && -e "$at.claim";
  keep($claim, "$$ $$ $born\n");
  syswrite(STDOUT, "refused\n") if $lost;
  !$lost;
}

sub become_command {
  my ($output, $folder, $umask, @environment) = @_;
  POSIX::dup2(fileno $output, $_) for 1, 2;
  umask oct $umask if $umask ne '';
  %ENV = @environment;
  chdir $folder and exec '/bin/sh', '-c', 'eval "unset SUTLER_COMMAND; $SUTLER_COMMAND"';
  syswrite(STDERR, "The command cannot start in $folder: $!\n");
  POSIX::_exit(126);
}

# Returns its verdict. As in Terraform, it lasts until its background children have closed its output.
sub perform {
  my ($log, @command) = @_;
  my ($piped, $output);
  my $pid = pipe($piped, $output) ? fork : undef;
  return "failed the worker cannot start a process: $!" if !defined $pid;
  become_command($output, @command) if !$pid;
  close $output;
  # A child may wait for its shell to be gone, and a signal just before the select would be missed.
  my ($status, $wanted) = (undef, '');
  vec($wanted, fileno $piped, 1) = 1;
  while (1) {
    $status = $? if !defined $status && waitpid($pid, WNOHANG) > 0;
    next if select(my $ready = $wanted, undef, undef, defined $status ? undef : 0.5) <= 0;
    sysread($piped, my $bytes, 65536) or last;
    keep($log, $bytes);
  }
  $status //= waitpid($pid, 0) && $?;
  'exit ' . ($status & 127 ? 128 + ($status & 127) : $status >> 8);
}

# After the first two: the folder, the umask or nothing, and each variable's name and value.
sub run_plain {
  my ($at, $mark, @command) = @_;
  $SIG{INT} = $SIG{TERM} = $SIG{CHLD} = sub { };
  claim($at) or return;
  my $log = create("$at.out", O_APPEND);
  my $result = -e "$at.verdict" ? 'stopped' : perform($log, @command);
  create("$at.lost", 0) if $lost;
  my $verdict = create("$at.verdict", O_EXCL);
  if ($verdict) { keep($verdict, "$result\n") } else { $result = first_line("$at.verdict") || $result }
  keep($log, "\036$mark $result\n");
  create("$at.lost", 0) if $lost;
}
