"""Writes a header long enough that a file which includes it is parsed only in part."""

for number in range(2500):
    print(f"inline int padding{number}(int x) {{ return x + {number}; }}")
