<?xml version="1.0" ?>

<verbosegc xmlns="http://www.ibm.com/j9/verbosegc" version="written-for-gcphase">

<initialized id="1" timestamp="2025-03-01T12:00:00.000">
  <attribute name="gcPolicy" value="-Xgcpolicy:balanced" />
</initialized>

<exclusive-start id="2" intervalms="1000.000" timestamp="2025-03-01T12:00:01.000">
  <response-info timems="0.250" idlems="0.100" threads="2" lastid="0000000000010000" lastname="worker &lt;1&gt;" />
</exclusive-start>
<allocation-taxation id="3" taxation-threshold="26214400" timestamp="2025-03-01T12:00:01.000" />
<cycle-start id="4" type="partial gc" contextid="0" timestamp="2025-03-01T12:00:01.000" />
<gc-start id="5" type="partial gc" contextid="4" timestamp="2025-03-01T12:00:01.000">
  <mem-info id="6" free="41943040" total="104857600" percent="40" />
</gc-start>
<allocation-stats totalBytes="26214400" >
</allocation-stats>
<gc-op id="7" type="copy forward" timems="11.000" contextid="4" timestamp="2025-03-01T12:00:01.011">
  <memory-copied type="eden" objects="10" bytes="4096" />
</gc-op>
<gc-op id="8" type="classunload" timems="0.250" contextid="4" timestamp="2025-03-01T12:00:01.011" />
<gc-end id="9" type="partial gc" contextid="4" durationms="11.250" timestamp="2025-03-01T12:00:01.011">
  <mem-info id="10" free="68157440" total="104857600" percent="65" />
</gc-end>
<cycle-end id="11" type="partial gc" contextid="4" timestamp="2025-03-01T12:00:01.011" />
<exclusive-end id="12" durationms="12.000" timestamp="2025-03-01T12:00:01.012" />

<exclusive-start id="13" intervalms="1000.000" timestamp="2025-03-01T12:00:02.000">
  <response-info timems="0.250" idlems="0.100" threads="2" lastid="0000000000010000" lastname="worker &lt;1&gt;" />
</exclusive-start>
<allocation-taxation id="14" taxation-threshold="26214400" timestamp="2025-03-01T12:00:02.000" />
<cycle-start id="15" type="global mark phase" contextid="0" timestamp="2025-03-01T12:00:02.000" />
<gc-start id="16" type="global mark phase" contextid="15" timestamp="2025-03-01T12:00:02.000">
  <mem-info id="17" free="52428800" total="104857600" percent="50" />
</gc-start>
<gc-op id="18" type="mark increment" timems="3.000" contextid="15" timestamp="2025-03-01T12:00:02.003">
  <trace-info scanbytes="700" />
</gc-op>
<gc-end id="19" type="global mark phase" contextid="15" durationms="3.000" timestamp="2025-03-01T12:00:02.003">
  <mem-info id="20" free="52428800" total="104857600" percent="50" />
</gc-end>
<concurrent-start id="21" type="GMP work packet processing" contextid="15" timestamp="2025-03-01T12:00:02.003">
  <concurrent-mark-start scanTarget="8000000" />
</concurrent-start>
<exclusive-end id="22" durationms="4.000" timestamp="2025-03-01T12:00:02.004" />

<concurrent-end id="23" type="GMP work packet processing" contextid="15" timestamp="2025-03-01T12:00:02.104">
  <concurrent-mark-end bytesScanned="8100000" reasonForTermination="Work target met" />
</concurrent-end>
<exclusive-start id="24" intervalms="500.000" timestamp="2025-03-01T12:00:02.500">
  <response-info timems="0.250" idlems="0.100" threads="2" lastid="0000000000010000" lastname="worker &lt;1&gt;" />
</exclusive-start>
<allocation-taxation id="25" taxation-threshold="26214400" timestamp="2025-03-01T12:00:02.500" />
<cycle-start id="26" type="partial gc" contextid="0" timestamp="2025-03-01T12:00:02.500" />
<gc-start id="27" type="partial gc" contextid="26" timestamp="2025-03-01T12:00:02.500">
  <mem-info id="28" free="41943040" total="104857600" percent="40" />
</gc-start>
<allocation-stats totalBytes="26214400" >
</allocation-stats>
<gc-op id="29" type="copy forward" timems="13.000" contextid="26" timestamp="2025-03-01T12:00:02.513">
  <memory-copied type="eden" objects="10" bytes="4096" />
  <warning details="operation aborted due to insufficient free space" />
</gc-op>
<gc-op id="30" type="classunload" timems="0.250" contextid="26" timestamp="2025-03-01T12:00:02.513" />
<gc-end id="31" type="partial gc" contextid="26" durationms="13.250" timestamp="2025-03-01T12:00:02.513">
  <mem-info id="32" free="68157440" total="104857600" percent="65" />
</gc-end>
<cycle-end id="33" type="partial gc" contextid="26" timestamp="2025-03-01T12:00:02.513" />
<exclusive-end id="34" durationms="14.000" timestamp="2025-03-01T12:00:02.514" />

<exclusive-start id="35" intervalms="500.000" timestamp="2025-03-01T12:00:03.000">
  <response-info timems="0.250" idlems="0.100" threads="2" lastid="0000000000010000" lastname="worker &lt;1&gt;" />
</exclusive-start>
<allocation-taxation id="36" taxation-threshold="26214400" timestamp="2025-03-01T12:00:03.000" />
<gc-start id="37" type="global mark phase" contextid="15" timestamp="2025-03-01T12:00:03.000">
  <mem-info id="38" free="52428800" total="104857600" percent="50" />
</gc-start>
<gc-op id="39" type="mark increment" timems="2.000" contextid="15" timestamp="2025-03-01T12:00:03.002" />
<gc-end id="40" type="global mark phase" contextid="15" durationms="2.000" timestamp="2025-03-01T12:00:03.002">
  <mem-info id="41" free="52428800" total="104857600" percent="50" />
</gc-end>
<concurrent-start id="42" type="GMP work packet processing" contextid="15" timestamp="2025-03-01T12:00:03.002">
  <concurrent-mark-start scanTarget="6000000" />
</concurrent-start>
<exclusive-end id="43" durationms="3.000" timestamp="2025-03-01T12:00:03.003" />

<concurrent-end id="44" type="GMP work packet processing" contextid="15" timestamp="2025-03-01T12:00:03.054">
<gc-op id="45" type="mark increment" timems="50.500" contextid="15" timestamp="2025-03-01T12:00:03.054">
  <trace-info scanbytes="5000000" />
</gc-op>
</concurrent-end>

<exclusive-start id="46" intervalms="500.000" timestamp="2025-03-01T12:00:03.500">
  <response-info timems="0.250" idlems="0.100" threads="2" lastid="0000000000010000" lastname="worker &lt;1&gt;" />
</exclusive-start>
<allocation-taxation id="47" taxation-threshold="26214400" timestamp="2025-03-01T12:00:03.500" />
<gc-start id="48" type="global mark phase" contextid="15" timestamp="2025-03-01T12:00:03.500">
  <mem-info id="49" free="47185920" total="104857600" percent="45" />
</gc-start>
<gc-op id="50" type="mark increment" timems="4.000" contextid="15" timestamp="2025-03-01T12:00:03.504" />
<gc-op id="51" type="classunload" timems="1.000" contextid="15" timestamp="2025-03-01T12:00:03.505" />
<gc-end id="52" type="global mark phase" contextid="15" durationms="5.000" timestamp="2025-03-01T12:00:03.505">
  <mem-info id="53" free="47185920" total="104857600" percent="45" />
</gc-end>
<cycle-end id="54" type="global mark phase" contextid="15" timestamp="2025-03-01T12:00:03.505" />
<exclusive-end id="55" durationms="6.000" timestamp="2025-03-01T12:00:03.506" />

<exclusive-start id="56" intervalms="1500.000" timestamp="2025-03-01T12:00:05.000">
  <response-info timems="0.250" idlems="0.100" threads="2" lastid="0000000000010000" lastname="worker &lt;1&gt;" />
</exclusive-start>
<allocation-taxation id="57" taxation-threshold="26214400" timestamp="2025-03-01T12:00:05.000" />
<cycle-start id="58" type="global mark phase" contextid="0" timestamp="2025-03-01T12:00:05.000" />
<gc-start id="59" type="global mark phase" contextid="58" timestamp="2025-03-01T12:00:05.000">
  <mem-info id="60" free="31457280" total="104857600" percent="30" />
</gc-start>
<gc-op id="61" type="mark increment" timems="1.000" contextid="58" timestamp="2025-03-01T12:00:05.001" />
<gc-end id="62" type="global mark phase" contextid="58" durationms="1.000" timestamp="2025-03-01T12:00:05.001">
  <mem-info id="63" free="31457280" total="104857600" percent="30" />
</gc-end>
<concurrent-start id="64" type="GMP work packet processing" contextid="58" timestamp="2025-03-01T12:00:05.001">
  <concurrent-mark-start scanTarget="18446744073709551615" />
</concurrent-start>
<exclusive-end id="65" durationms="2.000" timestamp="2025-03-01T12:00:05.002" />

<exclusive-start id="66" intervalms="200.000" timestamp="2025-03-01T12:00:05.200">
  <response-info timems="0.250" idlems="0.100" threads="2" lastid="0000000000010000" lastname="worker &lt;1&gt;" />
</exclusive-start>
<af-start id="67" totalBytesRequested="64" timestamp="2025-03-01T12:00:05.200" />
<cycle-continue id="68" oldtype="global mark phase" newtype="global garbage collect" contextid="58" timestamp="2025-03-01T12:00:05.200" />
<gc-start id="69" type="global garbage collect" contextid="58" timestamp="2025-03-01T12:00:05.200">
  <mem-info id="70" free="1048576" total="104857600" percent="1" />
</gc-start>
<allocation-stats totalBytes="41943040" >
</allocation-stats>
<gc-op id="71" type="global mark" timems="70.000" contextid="58" timestamp="2025-03-01T12:00:05.270" />
<gc-op id="72" type="sweep" timems="8.000" contextid="58" timestamp="2025-03-01T12:00:05.278" />
<gc-op id="73" type="compact" timems="40.000" contextid="58" timestamp="2025-03-01T12:00:05.318" />
<gc-end id="74" type="global garbage collect" contextid="58" durationms="118.000" timestamp="2025-03-01T12:00:05.318">
  <mem-info id="75" free="73400320" total="104857600" percent="70" />
</gc-end>
<cycle-end id="76" type="global garbage collect" contextid="58" timestamp="2025-03-01T12:00:05.318" />
<exclusive-end id="77" durationms="120.000" timestamp="2025-03-01T12:00:05.320" />

