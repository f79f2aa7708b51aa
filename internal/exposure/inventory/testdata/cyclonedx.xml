<bom xmlns="http://cyclonedx.org/schema/bom/1.6"><metadata><component type="container"><name>shop</name></component></metadata>
<components><component type="library" bom-ref="a"><name>wren</name><version>1.0.0</version><purl>pkg:npm/wren@1.0.0</purl>
<components><component type="library" bom-ref="b"><name>egg</name><version>0.2.0</version><purl>pkg:npm/egg@0.2.0</purl></component></components></component></components>
<vulnerabilities>
<vulnerability><id>GHSA-aaaa-bbbb-cccc</id><references><reference><id>CVE-2031-1007</id></reference></references><ratings><rating><score>7.5</score></rating></ratings><cwes><cwe>79</cwe></cwes><affects><target><ref>a</ref></target></affects></vulnerability>
<vulnerability><id>CVE-2031-1008</id><analysis><state>not_affected</state></analysis><affects><target><ref>b</ref></target></affects></vulnerability>
<vulnerability><id>CVE-2031-1009</id><analysis><state>in_triage</state></analysis><affects><target><ref>b</ref></target></affects></vulnerability>
</vulnerabilities></bom>
