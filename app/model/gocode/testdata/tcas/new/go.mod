module tcas

go 1.22
