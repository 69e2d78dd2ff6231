module schedule

go 1.22
