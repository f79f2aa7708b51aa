<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE nmaprun>
<nmaprun scanner="nmap" version="7.95">
<hosthint><address addr="192.0.2.9" addrtype="ipv4"/></hosthint>
<host><status state="up"/><address addr="192.0.2.10" addrtype="ipv4"/><address addr="02:00:00:00:00:01" addrtype="mac"/>
<hostnames><hostname name="gw.example.test" type="user"/></hostnames>
<ports>
<port protocol="tcp" portid="443"><state state="open"/>
<service name="http" product="Heron Gateway" version="4.1" ostype="Linux"><cpe>cpe:/a:heron:gateway:4.1</cpe><cpe>cpe:/o:linux:linux_kernel</cpe></service>
<script id="vulners" output="&#xa;  cpe:/a:heron:gateway:4.1: &#xa;&#x9;KIT-CVE-2031-1001&#x9;7.0&#xa;&#x9;CVE-2031-1001&#x9;9.8&#x9;https://example.test"/></port>
<port protocol="tcp" portid="111"><state state="open"/><service name="rpcbind" version="2-4"/></port>
<port protocol="tcp" portid="23"><state state="closed"/><service name="telnet"/></port>
</ports>
<hostscript>
<script id="share-vuln"><table key="CVE-2031-1005"><elem key="title">Share flaw</elem><elem key="state">VULNERABLE</elem></table></script>
<script id="other-vuln"><table key="CVE-2031-1006"><elem key="state">NOT VULNERABLE</elem></table></script>
</hostscript></host>
<host><status state="down"/><address addr="192.0.2.11" addrtype="ipv4"/></host>
</nmaprun>
