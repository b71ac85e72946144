# Starts the runners of a worker's local attempts, each in a session of its own and with no signal
# ignored or blocked. It ends with its input, and the runners go on. It uses only Debian's perl-base.
#   in    a line "NUMBER BYTES", and then so many bytes of fields with a NUL between each two: either
#         the text of a runner for a shell, or the arguments of run_plain in plain.pl
#   out   "ready" once; then for each runner "NUMBER ended", "NUMBER refused" or "NUMBER failed"
use strict;
use POSIX ();

my ($input, %runners) = ('');

sub tell_worker { syswrite(STDOUT, "@_\n") or exit }

sub become_runner {
  my ($text, $report, @fields) = @_;
  POSIX::setsid();
  POSIX::dup2(fileno $text, 0);
  POSIX::dup2(fileno $report, $_) for 1, 2;
  if (@fields > 1) { run_plain(@fields) } else { exec '/bin/sh', '-s' }
  POSIX::_exit(0);
}

sub start {
  my ($number, @fields) = @_;
  my ($text, $feed, $said, $report);
  my $has_input = @fields > 1 ? open($text, '<', '/dev/null') : pipe($text, $feed);
  my $pid = $has_input && pipe($said, $report) ? fork : undef;
  return tell_worker($number, 'failed') if !defined $pid;
  become_runner($text, $report, @fields) if !$pid;
  close $text;
  print $feed $fields[0] if $feed;
  $runners{ fileno $said } = { number => $number, pipe => $said, said => '' };
}

sub take_requests {
  sysread(STDIN, $input, 65536, length $input) or exit;
  while ($input =~ /\A((\d+) (\d+)\n)/ && length $input >= length($1) + $3) {
    my ($header, $number, $bytes) = (length $1, $2, $3);
    start($number, split(/\0/, substr(substr($input, 0, $header + $bytes, ''), $header), -1));
  }
}

# A runner holds its pipe until it ends.
sub hear {
  my $runner = $runners{ $_[0] };
  return if sysread($runner->{pipe}, $runner->{said}, 4096, length $runner->{said});
  delete $runners{ $_[0] };
  tell_worker($runner->{number}, $runner->{said} =~ /^refused$/m ? 'refused' : 'ended');
}

# Out of reach of the worker's Ctrl-C, and of a step's pkill. A handler is not passed on by exec.
$0 = 'local-exec';
POSIX::setsid();
POSIX::sigprocmask(POSIX::SIG_SETMASK(), POSIX::SigSet->new);
$SIG{$_} = 'DEFAULT' for keys %SIG;
$SIG{$_} = sub { } for qw(PIPE XFSZ);
tell_worker('ready');
while (1) {
  my $ready = '';
  vec($ready, $_, 1) = 1 for 0, keys %runners;
  my $count = select($ready, undef, undef, 1);
  1 while waitpid(-1, POSIX::WNOHANG()) > 0;
  next if $count <= 0;
  hear($_) for grep { vec($ready, $_, 1) } keys %runners;
  take_requests() if vec($ready, 0, 1);
}
