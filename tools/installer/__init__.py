"""Building the Windows installer on Debian, and trying it under Wine."""
