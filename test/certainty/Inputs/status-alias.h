enum outcome { Fine, Broken };
typedef enum outcome libraryStatus_t;
libraryStatus_t startLibrary(int);
