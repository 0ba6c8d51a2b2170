"""The journal: an append-only log of facts, kept twice, in two SQLite files.

A write goes to the first copy, is announced, and then goes to the spare. Everything in a copy has
a checksum, and a read takes each thing from the latest copy in which it is whole. A repair, an
upgrade, a backup and a restore are all one job: read everything in that way, into a new file.

Read the modules in this order: `sqlite_file`, `database`, `reading`, `swap`, `held`,
`journal_file` and `journal`.
"""
