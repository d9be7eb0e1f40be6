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
<gc-op id="7" type="scavenge" timems="1.000" contextid="4" timestamp="2025-03-01T12:00:01.001" />
<gc-end id="8" type="scavenge" contextid="4" durationms="1.000" timestamp="2025-03-01T12:00:01.001">
  <mem-info id="9" free="73400320" total="104857600" percent="70" />
</gc-end>
<concurrent-start id="10" type="scavenge" contextid="4" timestamp="2025-03-01T12:00:01.001" />
<exclusive-end id="11" durationms="1.500" timestamp="2025-03-01T12:00:01.001" />

<concurrent-end id="12" type="scavenge" contextid="4" timestamp="2025-03-01T12:00:01.040">
<gc-op id="13" type="scavenge" timems="38.500" contextid="4" timestamp="2025-03-01T12:00:01.040">
  <memory-copied type="tenure" objects="10" bytes="1048576" />
</gc-op>
</concurrent-end>

<exclusive-start id="14" intervalms="41.000" timestamp="2025-03-01T12:00:01.041">
  <response-info timems="0.250" idlems="0.100" threads="2" lastid="0000000000010000" lastname="worker &lt;1&gt;" />
</exclusive-start>
<gc-start id="15" type="scavenge" contextid="4" timestamp="2025-03-01T12:00:01.041">
  <mem-info id="16" free="71303168" total="104857600" percent="68" />
</gc-start>
<allocation-stats totalBytes="2097152" >
</allocation-stats>
<gc-op id="17" type="scavenge" timems="2.000" contextid="4" timestamp="2025-03-01T12:00:01.043" />
<gc-end id="18" type="scavenge" contextid="4" durationms="2.000" timestamp="2025-03-01T12:00:01.043">
  <mem-info id="19" free="92274688" total="104857600" percent="88" />
</gc-end>
<cycle-end id="20" type="scavenge" contextid="4" timestamp="2025-03-01T12:00:01.043" />
<exclusive-end id="21" durationms="2.500" timestamp="2025-03-01T12:00:01.043" />

