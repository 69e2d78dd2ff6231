module triangle

go 1.22
