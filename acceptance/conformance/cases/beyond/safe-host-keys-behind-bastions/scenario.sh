# One address is another machine behind each of two bastions, and each machine has its own pin.
for port in 2201 2202 2211 2212; do host_up $port; done
# route PORT PORT: where 127.0.0.50:22 leads from the first bastion (user root), and from the second.
route() {
  nft "table ip sites; delete table ip sites; table ip sites { chain out { type nat hook output priority -100;
    ip daddr 127.0.0.50 meta skuid 0 tcp dport 22 redirect to :$1;
    ip daddr 127.0.0.50 tcp dport 22 redirect to :$2; }; }"
}
route 2211 2212
apply
route 2212 2211
destroy
said 'host key has changed'
route 2211 2212
destroy
on_host 'cat /srv/log' 2211
on_host 'cat /srv/log' 2212
nft delete table ip sites
