<report id="1"><report id="1"><ports><port>443/tcp<host>192.0.2.10</host></port></ports><results>
<result><host>192.0.2.10<asset/><hostname>gw.example.test</hostname></host><port>443/tcp</port>
<nvt oid="1.1"><name>Heron Gateway flaw</name><tags>summary=It is old.|insight=</tags><refs><ref type="cve" id="CVE-2031-1001"/><ref type="url" id="https://example.test/CVE-2031-9999"/></refs></nvt>
<detection><result><details><detail><name>product</name><value>cpe:/a:heron:gateway:4.1</value></detail></details></result></detection>
<severity>9.8</severity><qod><value>80</value><type>remote_banner</type></qod><description>Fixed version: 4.2.1</description></result>
<result><host>192.0.2.10</host><port>general/tcp</port><nvt oid="1.2"><name>libtern</name><cve>CVE-2031-1003, CVE-2031-1004</cve></nvt><severity>5.0</severity><qod><value>97</value></qod></result>
<result><host>192.0.2.10</host><port>80/tcp</port><nvt oid="1.3"><name>Overridden</name><cve>CVE-2031-1005</cve></nvt><threat>False Positive</threat><severity>-1.0</severity></result>
<result><host>192.0.2.10</host><port>22/tcp</port><nvt oid="1.4"><name>Timestamps</name><cve>NOCVE</cve></nvt><severity>2.6</severity></result>
</results>
<host><ip>192.0.2.10</ip><detail><name>App</name><value>cpe:/a:plover:agent:2.0</value></detail><detail><name>best_os_txt</name><value>Debian 12</value></detail></host>
</report></report>
