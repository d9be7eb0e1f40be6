<?xml version="1.0" ?>

<verbosegc xmlns="http://www.ibm.com/j9/verbosegc" version="written-for-gcphase">

<initialized id="1" timestamp="2025-03-01T12:00:00.000">
  <attribute name="gcPolicy" value="-Xgcpolicy:gencon" />
</initialized>

<exclusive-start id="2" intervalms="1000.000" timestamp="2025-03-01T12:00:01.000">
  <response-info timems="0.250" idlems="0.100" threads="2" lastid="0000000000010000" lastname="worker &lt;1&gt;" />
</exclusive-start>
<af-start id="3" totalBytesRequested="64" timestamp="2025-03-01T12:00:01.000" />
<cycle-start id="4" type="scavenge" contextid="0" timestamp="2025-03-01T12:00:01.000" />
<gc-start id="5" type="scavenge" contextid="4" timestamp="2025-03-01T12:00:01.000">
  <mem-info id="6" free="73400320" total="104857600" percent="70" />
</gc-start>
<allocation-stats totalBytes="31457280" >
</allocation-stats>
<gc-op id="7" type="scavenge" timems="10.000" contextid="4" timestamp="2025-03-01T12:00:01.010">
  <memory-copied type="nursery" objects="10" bytes="4096" />
  <memory-copied type="tenure" objects="10" bytes="2097152" />
</gc-op>
<gc-end id="8" type="scavenge" contextid="4" durationms="10.000" timestamp="2025-03-01T12:00:01.010">
  <mem-info id="9" free="94371840" total="104857600" percent="90" />
</gc-end>
<cycle-end id="10" type="scavenge" contextid="4" timestamp="2025-03-01T12:00:01.010" />
<af-end id="11" timestamp="2025-03-01T12:00:01.010" />
<exclusive-end id="12" durationms="10.500" timestamp="2025-03-01T12:00:01.010" />

<concurrent-kickoff id="13" timestamp="2025-03-01T12:00:02.000">
  <kickoff reason="threshold reached" targetBytes="40000000" thresholdFreeBytes="1000000" />
</concurrent-kickoff>
<exclusive-start id="14" intervalms="1002.000" timestamp="2025-03-01T12:00:02.002">
  <response-info timems="0.250" idlems="0.100" threads="2" lastid="0000000000010000" lastname="worker &lt;1&gt;" />
</exclusive-start>
<cycle-start id="15" type="global" contextid="0" timestamp="2025-03-01T12:00:02.002" />
<exclusive-end id="16" durationms="0.125" timestamp="2025-03-01T12:00:02.002" />

<exclusive-start id="17" intervalms="98.000" timestamp="2025-03-01T12:00:02.100">
  <response-info timems="0.250" idlems="0.100" threads="2" lastid="0000000000010000" lastname="worker &lt;1&gt;" />
</exclusive-start>
<af-start id="18" totalBytesRequested="64" timestamp="2025-03-01T12:00:02.100" />
<cycle-start id="19" type="scavenge" contextid="0" timestamp="2025-03-01T12:00:02.100" />
<gc-start id="20" type="scavenge" contextid="19" timestamp="2025-03-01T12:00:02.100">
  <mem-info id="21" free="62914560" total="104857600" percent="60" />
</gc-start>
<allocation-stats totalBytes="31457280" >
</allocation-stats>
<gc-op id="22" type="scavenge" timems="7.750" contextid="19" timestamp="2025-03-01T12:00:02.107">
  <memory-copied type="nursery" objects="10" bytes="4096" />
  <memory-copied type="tenure" objects="10" bytes="3145728" />
</gc-op>
<gc-end id="23" type="scavenge" contextid="19" durationms="7.750" timestamp="2025-03-01T12:00:02.107">
  <mem-info id="24" free="83886080" total="104857600" percent="80" />
</gc-end>
<cycle-end id="25" type="scavenge" contextid="19" timestamp="2025-03-01T12:00:02.107" />
<af-end id="26" timestamp="2025-03-01T12:00:02.107" />
<exclusive-end id="27" durationms="8.250" timestamp="2025-03-01T12:00:02.108" />

<exclusive-start id="28" intervalms="400.000" timestamp="2025-03-01T12:00:02.500">
  <response-info timems="0.250" idlems="0.100" threads="2" lastid="0000000000010000" lastname="worker &lt;1&gt;" />
</exclusive-start>
<concurrent-global-final id="29" timestamp="2025-03-01T12:00:02.500">
  <concurrent-trace-info reason="tracing completed" tracedByMutators="45000000" tracedByHelpers="5000000" cardsCleaned="1234" workStackOverflowCount="0" />
</concurrent-global-final>
<gc-start id="30" type="global" contextid="15" timestamp="2025-03-01T12:00:02.500">
  <mem-info id="31" free="78643200" total="104857600" percent="75" />
</gc-start>
<allocation-stats totalBytes="5242880" >
</allocation-stats>
<gc-op id="32" type="rs-scan" timems="1.000" contextid="15" timestamp="2025-03-01T12:00:02.501" />
<gc-op id="33" type="card-cleaning" timems="2.000" contextid="15" timestamp="2025-03-01T12:00:02.503">
  <card-cleaning cardsCleaned="77" bytesTraced="1000" workStackOverflowCount="0" />
</gc-op>
<gc-op id="34" type="mark" timems="12.000" contextid="15" timestamp="2025-03-01T12:00:02.515">
  <trace-info objectcount="9" scancount="9" scanbytes="999" />
</gc-op>
<gc-op id="35" type="sweep" timems="4.000" contextid="15" timestamp="2025-03-01T12:00:02.519" />
<gc-end id="36" type="global" contextid="15" durationms="19.000" timestamp="2025-03-01T12:00:02.519">
  <mem-info id="37" free="92274688" total="104857600" percent="88" />
</gc-end>
<cycle-end id="38" type="global" contextid="15" timestamp="2025-03-01T12:00:02.519" />
<exclusive-end id="39" durationms="20.000" timestamp="2025-03-01T12:00:02.520" />

