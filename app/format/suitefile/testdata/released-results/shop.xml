<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Shop" tests="3" failures="1" errors="0" skipped="0">
  <testsuite name="Shop" tests="3" failures="1" errors="0" skipped="0">
    <testcase name="T1" classname="Shop">
      <system-out>1. Browse the catalogue
2. Browse the catalogue
3. Add to cart → The cart shows one more item
4. Browse the catalogue
</system-out>
    </testcase>
    <testcase name="T2" classname="Shop">
      <system-out>1. Browse the catalogue
2. Add to cart → The cart shows one more item
3. Enter credentials
4. See the error message
5. Enter credentials
6. See the greeting
7. Pay
</system-out>
    </testcase>
    <testcase name="T3" classname="Shop">
      <properties>
        <property name="eventour.step" value="5"/>
        <property name="eventour.expected" value="Accepted"/>
        <property name="eventour.actual" value="Failure"/>
        <property name="eventour.message" value="no cancel button"/>
      </properties>
      <failure message="Step 5, Cancel the order: expected Accepted, got Failure; no cancel button">Step 5, Cancel the order: expected Accepted, got Failure; no cancel button</failure>
      <system-out>1. Browse the catalogue
2. Add to cart → The cart shows one more item
3. Enter credentials
4. See the greeting
5. Cancel the order
</system-out>
    </testcase>
  </testsuite>
</testsuites>
