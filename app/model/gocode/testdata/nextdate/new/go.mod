module nextdate

go 1.22
