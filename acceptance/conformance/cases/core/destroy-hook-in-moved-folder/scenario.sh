# A hook's paths and files are those of the destroy.
printf old > note.txt
apply
printf new > note.txt
mv ../work ../moved
cd ../moved
destroy
show log.txt
