<?xml version="1.0" ?>

<verbosegc xmlns="http://www.ibm.com/j9/verbosegc" version="written-for-gcphase">

<initialized id="1" timestamp="2025-03-01T12:00:00.000">
  <attribute name="gcPolicy" value="-Xgcpolicy:gencon" />
</initialized>

<concurrent-kickoff id="2" timestamp="2025-03-01T12:00:01.000">
  <kickoff reason="next scavenge will percolate" targetBytes="18446744073709551615" thresholdFreeBytes="1000000" />
</concurrent-kickoff>
<exclusive-start id="3" intervalms="1002.000" timestamp="2025-03-01T12:00:01.002">
  <response-info timems="0.250" idlems="0.100" threads="2" lastid="0000000000010000" lastname="worker &lt;1&gt;" />
</exclusive-start>
<cycle-start id="4" type="global" contextid="0" timestamp="2025-03-01T12:00:01.002" />
<exclusive-end id="5" durationms="0.125" timestamp="2025-03-01T12:00:01.002" />

<exclusive-start id="6" intervalms="298.000" timestamp="2025-03-01T12:00:01.300">
  <response-info timems="0.250" idlems="0.100" threads="2" lastid="0000000000010000" lastname="worker &lt;1&gt;" />
</exclusive-start>
<af-start id="7" totalBytesRequested="64" timestamp="2025-03-01T12:00:01.300" />
<concurrent-halted id="8" timestamp="2025-03-01T12:00:01.300">
  <halted state="Tracing incomplete" status="trace only" />
  <traced bytesTarget="40000000" bytesTotal="10000000" bytesByMutator="9000000" bytesByHelper="1000000" percent="25" />
  <cards cleaned="0" thresholdBytes="100" />
</concurrent-halted>
<gc-start id="9" type="global" contextid="4" timestamp="2025-03-01T12:00:01.300">
  <mem-info id="10" free="10485760" total="104857600" percent="10" />
</gc-start>
<allocation-stats totalBytes="94371840" >
</allocation-stats>
<gc-op id="11" type="mark" timems="60.000" contextid="4" timestamp="2025-03-01T12:00:01.360" />
<gc-op id="12" type="sweep" timems="9.000" contextid="4" timestamp="2025-03-01T12:00:01.369" />
<gc-end id="13" type="global" contextid="4" durationms="69.000" timestamp="2025-03-01T12:00:01.369">
  <mem-info id="14" free="52428800" total="104857600" percent="50" />
</gc-end>
<cycle-end id="15" type="global" contextid="4" timestamp="2025-03-01T12:00:01.369" />
<exclusive-end id="16" durationms="70.000" timestamp="2025-03-01T12:00:01.370" />

<concurrent-kickoff id="17" timestamp="2025-03-01T12:00:02.000">
  <kickoff reason="threshold reached" targetBytes="30000000" thresholdFreeBytes="1000000" />
</concurrent-kickoff>
<exclusive-start id="18" intervalms="702.000" timestamp="2025-03-01T12:00:02.002">
  <response-info timems="0.250" idlems="0.100" threads="2" lastid="0000000000010000" lastname="worker &lt;1&gt;" />
</exclusive-start>
<cycle-start id="19" type="global" contextid="0" timestamp="2025-03-01T12:00:02.002" />
<exclusive-end id="20" durationms="0.125" timestamp="2025-03-01T12:00:02.002" />

<exclusive-start id="21" intervalms="198.000" timestamp="2025-03-01T12:00:02.200">
  <response-info timems="0.250" idlems="0.100" threads="2" lastid="0000000000010000" lastname="worker &lt;1&gt;" />
</exclusive-start>
<sys-start id="22" reason="explicit" timestamp="2025-03-01T12:00:02.200" />
<concurrent-aborted id="23" timestamp="2025-03-01T12:00:02.200">
  <reason value="insufficient progress made" />
</concurrent-aborted>
<cycle-start id="24" type="global" contextid="0" timestamp="2025-03-01T12:00:02.200" />
<gc-start id="25" type="global" contextid="24" timestamp="2025-03-01T12:00:02.200">
  <mem-info id="26" free="41943040" total="104857600" percent="40" />
</gc-start>
<allocation-stats totalBytes="10485760" >
</allocation-stats>
<gc-op id="27" type="mark" timems="40.000" contextid="24" timestamp="2025-03-01T12:00:02.240" />
<gc-op id="28" type="sweep" timems="5.000" contextid="24" timestamp="2025-03-01T12:00:02.245" />
<gc-op id="29" type="compact" timems="50.000" contextid="24" timestamp="2025-03-01T12:00:02.295" />
<gc-end id="30" type="global" contextid="24" durationms="95.000" timestamp="2025-03-01T12:00:02.295">
  <mem-info id="31" free="62914560" total="104857600" percent="60" />
</gc-end>
<cycle-end id="32" type="global" contextid="24" timestamp="2025-03-01T12:00:02.295" />
<exclusive-end id="33" durationms="96.000" timestamp="2025-03-01T12:00:02.296" />

<exclusive-start id="34" intervalms="800.000" timestamp="2025-03-01T12:00:03.000">
  <response-info timems="0.250" idlems="0.100" threads="2" lastid="0000000000010000" lastname="worker &lt;1&gt;" />
</exclusive-start>
<af-start id="35" totalBytesRequested="64" timestamp="2025-03-01T12:00:03.000" />
<cycle-start id="36" type="scavenge" contextid="0" timestamp="2025-03-01T12:00:03.000" />
<gc-start id="37" type="scavenge" contextid="36" timestamp="2025-03-01T12:00:03.000">
  <mem-info id="38" free="5242880" total="104857600" percent="5" />
</gc-start>
<allocation-stats totalBytes="57671680" >
</allocation-stats>
<gc-op id="39" type="scavenge" timems="20.000" contextid="36" timestamp="2025-03-01T12:00:03.020">
  <copy-failed type="tenure" objects="5" bytes="500" />
  <warning details="aborted collection due to insufficient free space" />
</gc-op>
<gc-end id="40" type="scavenge" contextid="36" durationms="20.000" timestamp="2025-03-01T12:00:03.020">
  <mem-info id="41" free="5242880" total="104857600" percent="5" />
</gc-end>
<cycle-end id="42" type="scavenge" contextid="36" timestamp="2025-03-01T12:00:03.020" />
<percolate-collect id="43" from="nursery" to="global" reason="previous scavenge aborted" timestamp="2025-03-01T12:00:03.020" />
<cycle-start id="44" type="global" contextid="0" timestamp="2025-03-01T12:00:03.020" />
<gc-start id="45" type="global" contextid="44" timestamp="2025-03-01T12:00:03.020">
  <mem-info id="46" free="5242880" total="104857600" percent="5" />
</gc-start>
<allocation-stats totalBytes="0" >
</allocation-stats>
<gc-op id="47" type="mark" timems="30.000" contextid="44" timestamp="2025-03-01T12:00:03.050" />
<gc-op id="48" type="sweep" timems="4.000" contextid="44" timestamp="2025-03-01T12:00:03.054" />
<gc-end id="49" type="global" contextid="44" durationms="34.000" timestamp="2025-03-01T12:00:03.054">
  <mem-info id="50" free="57671680" total="104857600" percent="55" />
</gc-end>
<cycle-end id="51" type="global" contextid="44" timestamp="2025-03-01T12:00:03.054" />
<exclusive-end id="52" durationms="55.000" timestamp="2025-03-01T12:00:03.055" />

<concurrent-kickoff id="53" timestamp="2025-03-01T12:00:04.000">
  <kickoff reason="threshold reached" targetBytes="18446744073709551615" thresholdFreeBytes="1000000" />
</concurrent-kickoff>
<exclusive-start id="54" intervalms="1002.000" timestamp="2025-03-01T12:00:04.002">
  <response-info timems="0.250" idlems="0.100" threads="2" lastid="0000000000010000" lastname="worker &lt;1&gt;" />
</exclusive-start>
<cycle-start id="55" type="global" contextid="0" timestamp="2025-03-01T12:00:04.002" />
<exclusive-end id="56" durationms="0.125" timestamp="2025-03-01T12:00:04.002" />

<exclusive-start id="57" intervalms="398.000" timestamp="2025-03-01T12:00:04.400">
  <response-info timems="0.250" idlems="0.100" threads="2" lastid="0000000000010000" lastname="worker &lt;1&gt;" />
</exclusive-start>
<af-start id="58" totalBytesRequested="64" timestamp="2025-03-01T12:00:04.400" />
<concurrent-halted id="59" timestamp="2025-03-01T12:00:04.400">
  <halted state="Complete" status="exhausted" />
  <traced bytesTarget="18446744073709551615" bytesTotal="33000000" bytesByMutator="30000000" bytesByHelper="3000000" percent="0" />
  <cards cleaned="42" thresholdBytes="100" />
</concurrent-halted>
<gc-start id="60" type="global" contextid="55" timestamp="2025-03-01T12:00:04.400">
  <mem-info id="61" free="20971520" total="104857600" percent="20" />
</gc-start>
<allocation-stats totalBytes="36700160" >
</allocation-stats>
<gc-op id="62" type="mark" timems="6.000" contextid="55" timestamp="2025-03-01T12:00:04.406" />
<gc-op id="63" type="sweep" timems="3.000" contextid="55" timestamp="2025-03-01T12:00:04.409" />
<gc-end id="64" type="global" contextid="55" durationms="9.000" timestamp="2025-03-01T12:00:04.409">
  <mem-info id="65" free="58720256" total="104857600" percent="56" />
</gc-end>
<cycle-end id="66" type="global" contextid="55" timestamp="2025-03-01T12:00:04.409" />
<exclusive-end id="67" durationms="10.000" timestamp="2025-03-01T12:00:04.410" />

</verbosegc>
