<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="shop">
    <testcase classname="shop" name="test_T1"><failure message="no café, no cart">Traceback</failure></testcase>
    <testsuite name="inner">
      <testcase name="T2: Open the shop"><system-out>fine</system-out></testcase>
    </testsuite>
    <testcase name="t3"><skipped/></testcase>
  </testsuite>
</testsuites>
