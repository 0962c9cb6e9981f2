from django.core.wsgi import get_wsgi_application

from fissura.bootstrap import prepare_data_folder

prepare_data_folder()
application = get_wsgi_application()
